import type { Memory } from '../capture/memory.ts';
import type { Link } from '../store/sync-links.ts';
import type { Server } from './server.ts';

/** Each occurrence of a failure counts as a record. */
export interface SyncReport {
  server: string;
  author: string;
  sent: number;
  /** Tombstones and withdrawals. */
  erasures_sent: number;
  received: number;
  /** How many of those came from whom. */
  authors: Record<string, number>;
  /** Erased here, because their owner forgot or withdrew them. */
  erased: number;
  /** Entries that were not valid, and were passed over. */
  invalid: number;
}

export type OnProgress = (stage: 'Receiving' | 'Sending', done: number, total: number) => void;

/** One sync under way. Its link and its report are kept up to date as it goes. */
export interface Exchange {
  memory: Memory;
  server: Server;
  link: Link;
  report: SyncReport;
  onProgress: OnProgress;
}
