/** For each link, what has changed since the server last confirmed it, and what the server may hold. */

import type { MemoryRecord, Occurrence } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { getOccurrence, type StoredOccurrence } from './occurrences.ts';
import { getRecord } from './records.ts';
import type { Store } from './store.ts';
import type { Link } from './sync-links.ts';

/** Whoever may hold a copy has to be told of its erasure, and nobody else should learn even its id. */
export const REACH = { nobody: 0, ownMachines: 1, team: 2 } as const;

export interface LedgerLine {
  key: string;
  changes: number;
  reach: number;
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

/** What has been deleted is among it, since a restored server may not know of that. */
export function markAllChanged(store: Store, { id, project }: Link): void {
  store.run('UPDATE sync_ledger SET changes = changes + 1 WHERE link = ?', id);
  store.run(
    `INSERT OR IGNORE INTO sync_ledger (link, key) SELECT ?2, key FROM (${EVERY_KEY}) ORDER BY key`,
    project,
    id,
  );
}

export function countChanged(store: Store, { id }: Link): number {
  const sql = 'SELECT count(*) AS count FROM sync_ledger INDEXED BY sync_ledger_changed WHERE link = ? AND changes > 0';
  return store.get<{ count: number }>(sql, id)?.count ?? 0;
}

/** Reads a page at a time, so the ledger can be written in between. */
export function* changedLines(store: Store, { id }: Link): Generator<LedgerLine> {
  const sql = `SELECT key, changes, reach FROM sync_ledger INDEXED BY sync_ledger_changed
    WHERE link = ? AND changes > 0 AND key > ? ORDER BY key LIMIT 1000`;
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: LedgerLine[] = store.all<LedgerLine>(sql, id, after);
    yield* page;
    after = page.at(-1)?.key;
  }
}

export function getLine(store: Store, { id }: Link, key: string): LedgerLine | undefined {
  return store.get<LedgerLine>('SELECT key, changes, reach FROM sync_ledger WHERE link = ? AND key = ?', id, key);
}

/** Notes that the server has this version, or is about to. `changes` is added to the line's count. */
export function markOnServer(store: Store, { id }: Link, key: string, shared: string | null, changes: 0 | 1): void {
  const sql = `INSERT INTO sync_ledger VALUES (?1, ?2, ?3, ?4)
    ON CONFLICT DO UPDATE SET changes = changes + ?3, reach = max(reach, ?4)`;
  store.run(sql, id, key, changes, shared === null ? REACH.ownMachines : REACH.team);
}

export function dropLine(store: Store, { id }: Link, key: string): void {
  store.run('DELETE FROM sync_ledger WHERE link = ? AND key = ?', id, key);
}

/** Settles the changes that were read, and leaves any that a hook has made since. */
export function confirmLine(store: Store, { id }: Link, { key, changes }: LedgerLine): void {
  const spent = 'DELETE FROM sync_ledger WHERE link = ? AND key = ? AND changes = ? AND reach = ?';
  if (store.run(spent, id, key, changes, REACH.nobody).changes > 0) return;
  store.run('UPDATE sync_ledger SET changes = changes - ? WHERE link = ? AND key = ?', changes, id, key);
}
