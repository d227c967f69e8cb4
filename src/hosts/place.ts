import type { Happening, Occasion, SessionEvent } from '../memory/events.ts';
import type { HostName } from '../memory/records.ts';
import { fileName } from '../memory/text.ts';
import type { ReaderState } from './host.ts';
import { textField } from './shape.ts';

const UTC_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;

interface Whereabouts {
  sessionId?: string;
  /** Where the whole file is one subagent's. */
  agentId?: string;
  cwd?: string;
  branch?: string;
  timestamp?: string;
}

/** Where and when a transcript has got to. A row that leaves something out takes it from the rows before. */
export class Place {
  private readonly host: HostName;
  private sessionId: string;
  private agentId: string | undefined;
  private folder: string | undefined;
  private cwd: string | undefined;
  private branch: string | undefined;
  private at: string | undefined;

  /** The file's name stands for the session until a row names one. */
  constructor(host: HostName, path: string, state: ReaderState | null) {
    this.host = host;
    this.sessionId = textField(state, 'sessionId') ?? fileName(path).replace(/\.jsonl?$/, '');
    this.agentId = textField(state, 'agentId');
    this.folder = textField(state, 'folder');
    this.cwd = textField(state, 'cwd');
    this.branch = textField(state, 'branch');
    this.at = textField(state, 'at');
  }

  get inSubagent(): boolean {
    return this.agentId !== undefined;
  }

  moveTo({ sessionId, agentId, cwd, branch, timestamp }: Whereabouts): void {
    if (sessionId) this.sessionId = sessionId;
    if (agentId) this.agentId = agentId;
    if (cwd) this.cwd = cwd;
    this.folder ??= this.cwd;
    // A detached head is reported as a branch named HEAD.
    if (branch !== undefined) this.branch = branch === '' || branch === 'HEAD' ? undefined : branch;
    if (timestamp) this.at = inUtc(timestamp) ?? this.at;
  }

  occasion(): Occasion {
    const { host, sessionId, agentId, at, folder, cwd, branch } = this;
    if (!at) throw new Error('No row so far has had a timestamp.');
    if (!folder || !cwd) throw new Error('No row so far has named a folder.');
    return {
      host,
      source: 'transcript',
      sessionId,
      at,
      folder,
      cwd,
      ...(branch && { branch }),
      ...(agentId && { agentId }),
    };
  }

  events(happenings: Happening[]): SessionEvent[] {
    return happenings.map((happening) => ({ ...this.occasion(), ...happening }));
  }

  state(): ReaderState {
    const { sessionId, agentId = null, folder = null, cwd = null, branch = null, at = null } = this;
    return { sessionId, agentId, folder, cwd, branch, at };
  }
}

function inUtc(timestamp: string): string | undefined {
  const time = Date.parse(timestamp);
  if (!(time >= 0 && time < Date.UTC(10_000, 0))) return undefined;
  // Nearly every row's is in this form already, and formatting a date is slow.
  return UTC_TIME.test(timestamp) ? timestamp : new Date(time).toISOString();
}
