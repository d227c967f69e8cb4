/**
 * Keeps the index in step with the records. It holds all of them up to some seq. Later ones are added at a commit, or
 * else by the next search, so a search misses nothing while most hooks need not write to the index at all.
 */

import type { MemoryRecord } from '../memory/records.ts';
import { SEQ_FACTOR } from './search-layout.ts';
import { addRow, changeRow } from './search-rows.ts';
import type { Store } from './store.ts';

const PAGE = 500;
const AFTER_EVERY_SEQ = Number.MAX_SAFE_INTEGER;

/** Call it for every change to a record. Null stands for no record. */
export function reindex(store: Store, seq: number, record: MemoryRecord | null, previous: MemoryRecord | null): void {
  if (seq <= lastIndexed(store)) changeRow(store, seq, record, previous);
  else store.beforeCommit(AFTER_EVERY_SEQ, () => lagsBeyond(store, store.indexMayLag) && addTheRest(store));
}

/** Call it before reading the index. A reader of lessons has no need of prompts and sessions. */
export function completeIndex(store: Store, part: 'everything' | 'lessons'): void {
  const needless = part === 'lessons' ? `'forgotten', 'prompt', 'session'` : undefined;
  if (lagsBeyond(store, 0, needless))
    store.writeIfFree(() => store.beforeCommit(AFTER_EVERY_SEQ, () => addTheRest(store)));
}

/** A removed record is only masked until its part of the index is next merged. This merges all of it now. */
export function purgeIndex(store: Store): void {
  store.run(`INSERT INTO search_index (search_index) VALUES ('optimize')`);
  store.run('DELETE FROM search_sessions WHERE records = 0');
  store.run('DELETE FROM search_projects WHERE number NOT IN (SELECT project FROM search_sessions)');
}

function lagsBeyond(store: Store, count: number, ignoredKinds: string = `'forgotten'`): boolean {
  const sql = `SELECT 1 FROM records WHERE seq > ? AND kind NOT IN (${ignoredKinds}) LIMIT 1 OFFSET ${count}`;
  return store.get(sql, lastIndexed(store)) !== undefined;
}

function addTheRest(store: Store): void {
  const sql = `SELECT seq, body FROM records WHERE seq > ? AND kind != 'forgotten' ORDER BY seq LIMIT ${PAGE}`;
  for (let after = lastIndexed(store); ; ) {
    const page = store.all<{ seq: number; body: string }>(sql, after);
    for (const { seq, body } of page) addRow(store, seq, JSON.parse(body));
    const last = page[PAGE - 1];
    if (!last) return;
    after = last.seq;
  }
}

/** FTS5 has a row in this table for each of its own, and asking it spares the opening of the index. */
export function lastIndexed(store: Store): number {
  const sql = `SELECT max(id) / ${SEQ_FACTOR} AS seq FROM search_index_docsize`;
  return store.get<{ seq: number | null }>(sql)?.seq ?? 0;
}
