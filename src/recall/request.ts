import type { Searchable } from '../store/search-text.ts';

export type RecallOccasion =
  /** The source `compact` starts a new context. */
  | { type: 'session-start'; source: string }
  | { type: 'prompt'; text: string }
  /** The failure record that has just been seen again. */
  | { type: 'failure'; id: string }
  | { type: 'subagent-start' };

export interface RecallRequest {
  sessionId: string;
  agentId?: string;
  project: string;
  /** The checkout's folder, if it is on this machine. */
  root: string | null;
  branch: string | null;
  /** ISO 8601, in UTC. */
  now: string;
  occasion: RecallOccasion;
}

/** One thing to say about one memory. */
export interface Entry {
  record: Searchable;
  section: string;
  /** Our own words, with all stored text in quotes. */
  says: string;
  /** Why it was chosen. This is for the user, and the model is not told. */
  why: string;
  supersededBy?: string;
  at?: string;
}

export interface RecalledItem {
  id: string;
  title: string;
  why: string;
}

export interface Recalled {
  text: string;
  items: RecalledItem[];
}
