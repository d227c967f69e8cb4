/** What every host's payloads and transcripts are turned into. Nothing past a host adapter knows more than this. */

import type { HostName, Origin, PlanStatus, Source } from './records.ts';

export interface FileEdit {
  path: string;
  change: 'create' | 'update' | 'delete' | 'move';
  /** Where a moved file went. */
  movedTo?: string;
  /** Unified-diff lines, each led by `+`, `-` or a space, with a bare `@@` between hunks. A new file is all `+`. */
  diff: string;
}

export interface Answer {
  question: string;
  answer: string;
  /** The description of the chosen option, and the user's notes on it. */
  reason?: string;
  alternatives: string[];
}

/** One plan item, new or changed. Items with the same key are the same item. */
export interface PlanStep {
  key: string;
  item?: string;
  status?: PlanStatus | 'removed';
}

export type ToolAction =
  | { type: 'shell'; command: string; description?: string; edits?: FileEdit[] }
  | { type: 'read'; path: string }
  /** A search of files or of the web, or a fetched page. `found` has the paths or addresses. */
  | { type: 'search'; query: string; found: string[] }
  /** A failed edit has its paths, with empty diffs. */
  | { type: 'edit'; edits: FileEdit[] }
  | { type: 'question'; answers: Answer[] }
  /** A plan put to the user. The outcome is `ok` when they approved it. */
  | { type: 'plan'; text: string }
  /** `whole` when the steps are the entire list, as opposed to changes to it. */
  | { type: 'tasks'; whole: boolean; steps: PlanStep[] }
  /** An MCP tool, with its input as JSON. */
  | { type: 'mcp'; server: string; name: string; input: string }
  /** Any other tool, or a known one whose input was invalid. */
  | { type: 'other' };

export interface Outcome {
  /**
   * `refused` covers refusals, denials, cancellations and interruptions. `background` is a command whose end comes
   * later, as a `task-end` event. `unknown` is for a host that reports no exit status: only the output can tell.
   */
  status: 'ok' | 'error' | 'refused' | 'background' | 'unknown';
  /** What the tool printed, or its error, without the host's own wrapping such as an `Exit code` line. */
  output: string;
  exitCode?: number;
  /** The host saw tests or a build fail behind a pipe. */
  hiddenFailure?: boolean;
  /** The host rejected the call before running it: bad input, text to replace not found, a file not yet read. */
  invalid?: boolean;
}

export interface ToolCall {
  /** The host's id for the call, the same in a hook and in the transcript. */
  id: string;
  /** The host's name for the tool. */
  tool: string;
  action: ToolAction;
  outcome: Outcome;
}

export type Happening =
  /** Only what the user typed, which includes feedback given when refusing a call. */
  | { kind: 'prompt'; text: string }
  /** `brief` is what a subagent was asked to do. */
  | { kind: 'response'; text: string; origin: Origin; messageUuid?: string; brief?: string }
  | { kind: 'call'; call: ToolCall }
  /** The end of a background command. */
  | { kind: 'task-end'; callId: string; outcome: Outcome };

export interface Occasion {
  host: HostName;
  source: Source;
  sessionId: string;
  /** Inside a subagent. The session stays the parent's. */
  agentId?: string;
  /** ISO 8601 in UTC, with milliseconds: a hook's stamp, or the transcript's time. */
  at: string;
  /** How many events directly before it in its transcript have the same time. It keeps them in order. */
  tie?: number;
  /** Where the session began. */
  folder: string;
  /** Where it is now, after any `cd`. */
  cwd: string;
  branch?: string;
}

export type SessionEvent = Occasion & Happening;
