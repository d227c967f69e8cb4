/** The records that users see, search, export and sync. Their field names are a public interface. */

export const HOST_NAMES = ['claude', 'codex', 'gemini'] as const;
export type HostName = (typeof HOST_NAMES)[number];

/** Where an event was seen. The transcript is the log of record, so its version replaces a hook's. */
export type Source = 'hook' | 'transcript';

export type Origin = 'final' | 'mid_turn' | 'plan' | 'subagent';
export type Verdict = 'save' | 'ask' | 'skip';
export type PlanStatus = 'pending' | 'in_progress' | 'completed';

export const IMPORTANCE = {
  failed_attempt: 9,
  decision: 8,
  bugfix: 7,
  feature: 6,
  vr_check: 6,
  refactor: 5,
  discovery: 5,
  file_change: 3,
} as const;

export type ObservationType = keyof typeof IMPORTANCE;
export type EditPurpose = 'bugfix' | 'feature' | 'refactor' | 'file_change';

export const EDIT_PURPOSES: readonly ObservationType[] = ['bugfix', 'feature', 'refactor', 'file_change'];

interface RecordBase {
  id: string;
  /** `git:<root commit>`, `remote:<hash>` for a shallow clone, or `folder:<path>`. */
  project: string;
  session_id: string;
  /** ISO 8601, in UTC. */
  created_at: string;
  /** Whose it is. Only records that came through sync have one. */
  author?: string;
}

interface CapturedRecord extends RecordBase {
  host: HostName;
  source: Source;
  branch: string | null;
  /** What was checked out, where a hook saw it. */
  commit: string | null;
}

export interface PromptRecord extends CapturedRecord {
  kind: 'prompt';
  text: string;
}

export interface Signal {
  name: string;
  points: number;
  /** What in the text earned the points, in words for the user. */
  evidence: string;
}

export interface ResponseRecord extends CapturedRecord {
  kind: 'response';
  message_uuid: string | null;
  origin: Origin;
  verdict: Verdict;
  score: number;
  signals: Signal[];
  title: string;
  text: string;
  prompt: string | null;
  /** The prompt record that `prompt` quotes. A subagent's brief has none. */
  prompt_id: string | null;
  /** Set once the user saved it by hand: its verdict and title are then theirs. */
  saved_by_user_at?: string;
  /** The Markdown file written last. */
  file: string | null;
  /** The digest of every file written, by path, which tells whether the user has edited it. */
  file_digests?: Record<string, string>;
}

export interface CheckResult {
  kind: 'test' | 'build' | 'types' | 'lint';
  /** The tool that ran, such as `pytest`. */
  runner: string;
  passed_count?: number;
  failed_count?: number;
  failing_tests: string[];
}

/** A command, or another call, that was tried: enough to tell whether a later one is the same thing working. */
export interface Run {
  command: string;
  /** Runs can resolve one another only where they share a family, such as `test` or `docker`. */
  families: string[];
  /** What ran and on what, in a form that only `classify` reads. */
  scope: string[];
  succeeded: boolean;
}

/** Where quoted text comes from, so that forgetting reaches it. A command may have no record of its own. */
export interface Quotation {
  session_id?: string;
  record_id?: string;
}

/** An edit or a command that stood between a failure and what came of it. */
export interface Change extends Quotation {
  tool_use_id: string;
  title: string;
  files: string[];
  diff?: string;
  command?: string;
}

export interface Fix extends Quotation {
  summary: string;
  changes: Change[];
  /** The command that worked instead, where that was the fix. */
  command?: string;
}

/** What any observation says, apart from when and where it was made. */
export interface ObservationContent {
  type: ObservationType;
  title: string;
  /** A bounded excerpt: the error, the diff, the choice with its reason. */
  detail: string;
  /** Relative to the project, where inside it. */
  files: string[];
  rule: string;
  evidence: string;
  /** On a `vr_check`. */
  passed?: boolean;
  check?: CheckResult;
  /** On a `decision`. */
  choice?: string;
  reason?: string;
  /** On a `failed_attempt` that is only a slip in using a tool, and so never a lesson. */
  slip?: boolean;
  /** The command behind it, if any. */
  command?: string;
}

export interface ObservationRecord extends CapturedRecord, ObservationContent {
  kind: 'observation';
  importance: number;
  tool_use_ids: string[];
  recurrence: number;
  /** The response that a decision was found in, or the plan that it approves. */
  response_id?: string;
  /** The response whose words an edit's title is. */
  title_id?: string;
  /** The remaining fields are on a `failed_attempt`, and follow from its occurrences. */
  fingerprint?: string;
  status?: 'open' | 'resolved';
  last_seen_at?: string;
  /** The newest fix. It stays when the failure returns. */
  fix?: Fix | null;
  /** Changes after which it failed in the same way. */
  attempts?: Change[];
}

/** One time that a failure happened, and what came of it. */
export interface Occurrence {
  session_id: string;
  tool_use_id: string;
  /** See `momentOf`. */
  moment: string;
  host: HostName;
  source: Source;
  branch: string | null;
  commit: string | null;
  author?: string;
  content: ObservationContent;
  run: Run | null;
  /** The moment of the success that ended it. */
  resolved: string | null;
  fix: Fix | null;
  attempts: Change[];
}

export interface NoteRecord extends RecordBase {
  kind: 'note';
  text: string;
  /** The id of a memory that this one replaces. */
  supersedes?: string;
}

export interface PlanItem {
  item: string;
  status: PlanStatus;
}

export interface SessionRecord extends RecordBase {
  kind: 'session';
  host: HostName;
  source: Source;
  /** Where it began. */
  folder: string;
  goal: string | null;
  /** The prompt record that `goal` quotes. */
  goal_id: string | null;
  branch: string | null;
  plan: PlanItem[];
  updated_at: string;
}

/** Holds the id of a forgotten record, and nothing of its content, so that the record cannot come back. */
export interface ForgottenRecord extends RecordBase {
  kind: 'forgotten';
}

export type MemoryRecord =
  PromptRecord | ResponseRecord | ObservationRecord | NoteRecord | SessionRecord | ForgottenRecord;

export type RecordKind = MemoryRecord['kind'];
export type RecordOf<Kind extends RecordKind> = Extract<MemoryRecord, { kind: Kind }>;

export interface Mention {
  id: string;
  title: string;
}

/** Worked out from a session's other records whenever it is read, so it is never stale. */
export interface SessionSummary {
  files_changed: string[];
  checks: { passed: number; failed: number };
  open_failures: Mention[];
  decisions: Mention[];
}

/** A record as it is shown and exported: a session with its summary, a failure with its occurrences. */
export type WholeRecord =
  | Exclude<MemoryRecord, SessionRecord | ObservationRecord>
  | (SessionRecord & SessionSummary)
  | (ObservationRecord & { occurrences?: Occurrence[] });

/** A session goes on, and a failure comes back, after its record was made. */
export function lastActive(record: MemoryRecord): string {
  if (record.kind === 'session') return record.updated_at;
  return (record.kind === 'observation' && record.last_seen_at) || record.created_at;
}
