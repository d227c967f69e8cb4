/** What the viewer's server and its page say to each other. The page imports this file, so it holds only types. */

import type {
  MemoryRecord,
  ObservationType,
  PlanItem,
  RecordKind,
  SessionRecord,
  SessionSummary,
} from '../memory/records.ts';

export type ShownRecord = Exclude<MemoryRecord, { kind: 'forgotten' }>;
export type Category = 'saved' | 'response' | 'prompt' | 'note' | 'session' | ObservationType;

/** The body of every reply of the API that is not a success. */
export interface Refusal {
  message: string;
  remedy: string;
}

export interface Library {
  projects: { id: string; name: string; folder: string | null }[];
  /** The project to show first. Null is all of them. */
  initial: string | null;
}

/** Enough of a record for a row in a list. */
export interface Card {
  id: string;
  category: Category;
  label: string;
  title: string;
  project: string;
  at: string;
  /** Plain text on one line, with the offsets of any words that matched a search. */
  snippet: string;
  highlights?: [number, number][];
  superseded?: boolean;
  /** Whether a check passed, or a failure is resolved. */
  good?: boolean;
  recurrence?: number;
  branch?: string;
  author?: string;
}

export interface Listing {
  cards: Card[];
  more: boolean;
}

export interface Reading {
  record: ShownRecord;
  card: Card;
  /** Why it may no longer hold. */
  warnings: string[];
  successor?: Card;
  session?: Card;
  /** The answers to a prompt, the answer that a decision was found in, or what a note replaces. */
  related: Card[];
  /** Of a response. */
  scoring?: { saveAt: number; askAt: number };
  file?: { path: string; edited: boolean };
  /** The newest of a failure's. */
  sightings?: Sighting[];
}

export interface Sighting {
  at: string;
  branch: string | null;
  outcome: 'fixed' | 'passed later' | 'unresolved';
  session?: Card;
}

export interface Recall {
  at: string;
  occasion: 'session-start' | 'compact' | 'prompt' | 'failure' | 'subagent-start';
  /** In characters. */
  size: number;
  cards: Card[];
  /** How many of its memories have been forgotten since. */
  forgotten: number;
  session?: Card;
}

export type TimelineEntry = { at: string } & (
  | {
      type: 'record';
      card: Card;
      text: string;
      /** Whether the record has more text than this. */
      cut: boolean;
      files: string[];
      command?: string;
      /** A remark between two calls, or a slip in using a tool. */
      aside: boolean;
      /** A failure that the session has met before. */
      again?: boolean;
    }
  | { type: 'reads'; cards: Card[] }
  | { type: 'plan'; changed: PlanItem[]; done: number; total: number }
  | { type: 'recall'; recall: Recall }
);

export interface Timeline {
  session: SessionRecord & SessionSummary;
  entries: TimelineEntry[];
}

export type Series = 'prompts' | 'edits' | 'checks' | 'answers';

export interface Overview {
  /** By kind, observation type and verdict, and failures by their status. */
  counts: Record<string, number>;
  /** When each day of the charts begins. */
  days: string[];
  activity: Record<Series, number[]>;
  recurring: { card: Card; byDay: number[] }[];
  answers: Card[];
  recalls: Recall[];
}

export interface Saving {
  path: string;
  written: boolean;
}

export interface Loss {
  records: Partial<Record<RecordKind, number>>;
  files: string[];
  editedFiles: string[];
  copies: string[];
}
