import type { Redacted } from '../memory/redacted.ts';
import type { Entry, Step } from '../memory/steps.ts';
import { keyOf } from '../store/steps.ts';

/** What has changed among one session's steps, and so what has to be worked out again. */
export class SessionChanges {
  readonly sessionId: string;
  readonly project: string;
  readonly folder: string;
  /** The earliest changed moment in each agent's thread. */
  readonly threads = new Map<string | undefined, string>();
  /** Whole texts that have no record yet, by their step's key. */
  readonly messages = new Map<string, NonNullable<Entry['message']>>();
  /** The steps that were added, which may hold a failure or resolve one. */
  readonly added: Redacted<Step>[] = [];
  readonly fingerprints = new Set<string>();
  from = '~';
  to = '';
  prompts = false;
  calls = false;
  plan = false;

  constructor(sessionId: string, project: string, folder: string) {
    this.sessionId = sessionId;
    this.project = project;
    this.folder = folder;
  }

  add(step: Redacted<Step>, message?: Entry['message']): void {
    this.touch(step);
    this.added.push(step);
    if (message) this.messages.set(keyOf(step), message);
  }

  /** Notes a step that came, went or was altered. */
  touch({ agentId, moment, kind, plan }: Step): void {
    if (moment < (this.threads.get(agentId) ?? '~')) this.threads.set(agentId, moment);
    if (moment < this.from) this.from = moment;
    if (moment > this.to) this.to = moment;
    this.prompts ||= kind === 'prompt';
    this.calls ||= kind === 'call';
    this.plan ||= Boolean(plan?.length);
  }
}
