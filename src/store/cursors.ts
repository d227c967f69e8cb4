import type { HostName } from '../memory/records.ts';
import { selectBodies } from './records.ts';
import type { Store } from './store.ts';

/** How far a transcript has been read. */
export interface Cursor {
  host: HostName;
  /** Where to read on from, which may be a little before the end of what was read. */
  offset: number;
  /** How many lines lie before `offset`. */
  line: number;
  /** A hash of the file's first bytes and of those before `offset`. If it changes, the file was rewritten. */
  mark: string;
  /** The file as it was when it had been read to its end, or null if reading stopped early. */
  seen: { size: number; modifiedMs: number } | null;
  /** The host's reader's own state at `offset`. */
  state: Record<string, string | number | null> | null;
  /** The time of the last event before `offset`, and its place among those of that time. */
  at: string;
  tie: number;
}

export function getCursor(store: Store, path: string): Cursor | undefined {
  return selectBodies<Cursor>(store, 'SELECT body FROM cursors WHERE path = ? AND body NOT NULL', path)[0];
}

export function putCursor(store: Store, path: string, cursor: Cursor): void {
  const sql = 'INSERT INTO cursors (path, body) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET body = ?2';
  store.run(sql, path, JSON.stringify(cursor));
}

/** Without the reader's state, which names a branch and folders. Should the file grow, it is read from its start. */
export function withoutState(cursor: Cursor): Cursor {
  return { ...cursor, offset: 0, line: 0, state: null, at: '', tie: 0 };
}

export function dropReaderStates(store: Store, sessionIds: Set<string>): void {
  if (sessionIds.size === 0) return;
  for (const { path, body } of store.all<{ path: string; body: string }>(
    'SELECT path, body FROM cursors WHERE body NOT NULL',
  )) {
    const cursor: Cursor = JSON.parse(body);
    const named = Object.values(cursor.state ?? {}).some((value) => sessionIds.has(String(value)));
    if (named) putCursor(store, path, withoutState(cursor));
  }
}

/** Marks a transcript as that of a live session, so that a later session can catch up on it should this one die. */
export function watchTranscript(store: Store, path: string, at: string): void {
  const sql = `INSERT INTO cursors (path, watched_since) VALUES (?1, ?2)
    ON CONFLICT DO UPDATE SET watched_since = ?2 WHERE watched_since IS NULL`;
  store.run(sql, path, at);
}

export function unwatchTranscript(store: Store, path: string): void {
  store.run('UPDATE cursors SET watched_since = NULL WHERE path = ?', path);
}

/** Live transcripts that a hook began to read, and had no time to finish. */
export function unfinishedTranscripts(store: Store): string[] {
  const sql = `SELECT path FROM cursors WHERE watched_since NOT NULL AND json_type(body, '$.seen') = 'null'`;
  return store.all<{ path: string }>(sql).map(({ path }) => path);
}

/** Newest first. */
export function watchedTranscripts(store: Store): { path: string; since: string }[] {
  return store.all('SELECT path, watched_since AS since FROM cursors WHERE watched_since NOT NULL ORDER BY 2 DESC');
}
