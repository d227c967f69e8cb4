/**
 * A step is the bounded, redacted digest of one event. Steps are kept beside the records, so that whatever depends on
 * context (an edit's purpose, a failure's fix, a plan) can be worked out again when events arrive late.
 */

import type { Outcome, PlanStep, ToolCall } from './events.ts';
import type { HostName, ObservationContent, Origin, Run, Source } from './records.ts';

/** One observation that a call or a response yields. */
export interface Finding {
  /**
   * What its id is made from. A `call` finding is told from the call's others by `key`. Findings of scope `session`
   * with one key are one observation (a file read twice), as are those of scope `project` (a repeated failure, whose
   * key is its fingerprint).
   */
  scope: 'call' | 'session' | 'project';
  key: string;
  content: ObservationContent;
  /** On an edit: what its diff suggests, for `editPurpose` to weigh with the context. */
  cues?: string[];
}

export interface PlanChange {
  /** Which list it belongs to: `tasks`, a plan file's path, or `references`. */
  list: string;
  /** Whether the steps replace that list. */
  whole: boolean;
  steps: PlanStep[];
}

/** What can be told of a call by itself. */
export interface CallDigest {
  findings: Finding[];
  run?: Run;
  plan?: PlanChange[];
}

export interface Step extends CallDigest {
  /** `task-start` and `task-end` are the halves of a background command. Together they make a `call`. */
  kind: 'prompt' | 'response' | 'call' | 'task-start' | 'task-end';
  /** The call's id, or the id of the prompt or response record. */
  subject: string;
  sessionId: string;
  agentId?: string;
  moment: string;
  host: HostName;
  source: Source;
  branch: string | null;
  commit: string | null;
  findings: (Finding & { id: string; responseId?: string })[];
  /** The start of a prompt, or the end of a response. */
  said?: string;
  origin?: Origin;
  started?: { call: ToolCall; folder: string; cwd: string };
  ended?: Outcome;
}

/** An event made ready for the store, or for the spool when the store cannot take it. */
export interface Entry {
  step: Step;
  /** Where its session began. */
  folder: string;
  /** The whole of a prompt or a response. */
  message?: { text: string; uuid?: string; brief?: string };
}

/** A time that also sorts events within one millisecond. Moments compare as plain strings. */
export function momentOf(at: string, tie: number = 0): string {
  return tie === 0 ? at : `${at}#${String(tie).padStart(6, '0')}`;
}

export function timeOf(moment: string): string {
  return moment.replace(/#\d+$/, '');
}
