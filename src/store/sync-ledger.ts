/** For each link, what has changed since the server last confirmed it, and what the server may hold. */

import type { MemoryRecord, Occurrence } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { getOccurrence, type StoredOccurrence } from './occurrences.ts';
import { getRecord } from './records.ts';
import type { Store } from './store.ts';
import type { Link } from './sync-links.ts';

export interface LedgerLine {
  key: string;
  changes: number;
  on_server: number;
}

/** Failures travel as their occurrences, so that each has one owner and counts once. */
export type Item = Redacted<MemoryRecord> | StoredOccurrence;

const EVERY_KEY = `SELECT id AS key FROM records WHERE project = ?1
  UNION ALL SELECT session_id || char(9) || tool_use_id FROM occurrences WHERE project = ?1`;

export function occurrenceKey({ session_id, tool_use_id }: Occurrence): string {
  return `${session_id}\t${tool_use_id}`;
}

export function getItem(store: Store, key: string): Item | undefined {
  const [id = '', callId] = key.split('\t');
  return callId === undefined ? getRecord(store, id) : getOccurrence(store, id, callId);
}

export function authorOf(item: Item): string | undefined {
  return 'occurrence' in item ? item.occurrence.author : item.author;
}

export function everyKey(store: Store, project: string): string[] {
  return store.all<{ key: string }>(EVERY_KEY, project).map(({ key }) => key);
}

export function markAllChanged(store: Store, { id, project }: Link): void {
  const sql = `INSERT INTO sync_ledger (link, key) SELECT ?2, key FROM (${EVERY_KEY}) ORDER BY key
    ON CONFLICT DO UPDATE SET changes = changes + 1`;
  store.run(sql, project, id);
}

export function countChanged(store: Store, { id }: Link): number {
  const sql = 'SELECT count(*) AS count FROM sync_ledger WHERE link = ? AND changes > 0';
  return store.get<{ count: number }>(sql, id)?.count ?? 0;
}

/** Reads a page at a time, so the ledger can be written in between. */
export function* changedLines(store: Store, { id }: Link): Generator<LedgerLine> {
  const sql = `SELECT key, changes, on_server FROM sync_ledger INDEXED BY sync_ledger_changed
    WHERE link = ? AND changes > 0 AND key > ? ORDER BY key LIMIT 1000`;
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: LedgerLine[] = store.all<LedgerLine>(sql, id, after);
    yield* page;
    after = page.at(-1)?.key;
  }
}

export function getLine(store: Store, { id }: Link, key: string): LedgerLine | undefined {
  return store.get<LedgerLine>('SELECT key, changes, on_server FROM sync_ledger WHERE link = ? AND key = ?', id, key);
}

/** `changes` is added to the line's count. */
export function markOnServer(store: Store, { id }: Link, key: string, changes: 0 | 1): void {
  const sql = `INSERT INTO sync_ledger VALUES (?1, ?2, ?3, 1)
    ON CONFLICT DO UPDATE SET changes = changes + ?3, on_server = 1`;
  store.run(sql, id, key, changes);
}

export function dropLine(store: Store, { id }: Link, key: string): void {
  store.run('DELETE FROM sync_ledger WHERE link = ? AND key = ?', id, key);
}

/** Settles the changes that were read, and leaves any that a hook has made since. */
export function confirmLine(store: Store, { id }: Link, { key, changes, on_server }: LedgerLine): void {
  const spent = 'DELETE FROM sync_ledger WHERE link = ? AND key = ? AND changes = ?';
  if (!on_server && store.run(spent, id, key, changes).changes > 0) return;
  const sql = 'UPDATE sync_ledger SET changes = changes - ?, on_server = ? WHERE link = ? AND key = ?';
  store.run(sql, changes, on_server, id, key);
}
