import { failureId } from '../memory/ids.ts';
import type { ObservationRecord, Occurrence } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { getRecordOf, selectBodies } from './records.ts';
import type { Parameter } from './sqlite.ts';
import { familiesColumn, sharesFamily } from './steps.ts';
import type { Store } from './store.ts';

/** Names a failure. */
export interface FailureKey {
  project: string;
  fingerprint: string;
}

export interface StoredOccurrence extends FailureKey {
  occurrence: Redacted<Occurrence>;
  /** The moment of its resolution, or of the failure's next occurrence. */
  closed: string | null;
}

const OF_FAILURE = 'project = ? AND fingerprint = ?';
const NEWEST_FIRST = 'ORDER BY moment DESC, tool_use_id DESC';

function select(store: Store, condition: string, ...parameters: Parameter[]): StoredOccurrence[] {
  const sql = `SELECT project, fingerprint, closed, body FROM occurrences WHERE ${condition}`;
  return store
    .all<FailureKey & { closed: string | null; body: string }>(sql, ...parameters)
    .map(({ body, ...columns }) => ({ ...columns, occurrence: JSON.parse(body) }));
}

/** The failures that these are occurrences of, each once. */
export function failuresOf(occurrences: FailureKey[]): FailureKey[] {
  return [...new Map(occurrences.map((key) => [`${key.project} ${key.fingerprint}`, key])).values()];
}

export function getFailure(
  store: Store,
  { project, fingerprint }: FailureKey,
): Redacted<ObservationRecord> | undefined {
  return getRecordOf(store, 'observation', failureId(project, fingerprint));
}

/** The failures that occurred in a session, each once. */
export function failuresInSession(store: Store, sessionId: string): Redacted<ObservationRecord>[] {
  return failuresOf(occurrencesInSession(store, sessionId)).flatMap((key) => getFailure(store, key) ?? []);
}

export function putOccurrence(store: Store, { project, fingerprint, closed, occurrence }: StoredOccurrence): void {
  store.run(
    'INSERT OR REPLACE INTO occurrences VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
    occurrence.session_id,
    occurrence.tool_use_id,
    project,
    fingerprint,
    occurrence.moment,
    closed,
    familiesColumn(occurrence.run),
    Number(occurrence.fix !== null),
    JSON.stringify(occurrence),
  );
}

export function getOccurrence(store: Store, sessionId: string, callId: string): StoredOccurrence | undefined {
  return select(store, 'session_id = ? AND tool_use_id = ?', sessionId, callId)[0];
}

export function deleteOccurrence(store: Store, { session_id, tool_use_id }: Occurrence): void {
  store.run('DELETE FROM occurrences WHERE session_id = ? AND tool_use_id = ?', session_id, tool_use_id);
}

export function occurrencesOf(store: Store, { project, fingerprint }: FailureKey): StoredOccurrence[] {
  return select(store, `${OF_FAILURE} ORDER BY moment, tool_use_id`, project, fingerprint);
}

export function occurrencesInSession(store: Store, sessionId: string): StoredOccurrence[] {
  return select(store, 'session_id = ? ORDER BY moment', sessionId);
}

/** Those with a fix or an attempt, which quote other records. */
export function occurrencesWithChanges(store: Store, project: string): StoredOccurrence[] {
  return select(store, `project = ? AND (fixed OR body ->> '$.attempts' != '[]')`, project);
}

/** The nearest other occurrence on this machine. A teammate's says nothing of what was tried here. */
export function neighbourOf(
  store: Store,
  key: FailureKey,
  moment: string,
  side: 'before' | 'after',
): StoredOccurrence | undefined {
  const nearest = side === 'before' ? `moment < ? ${NEWEST_FIRST}` : 'moment > ? ORDER BY moment, tool_use_id';
  return select(
    store,
    `${OF_FAILURE} AND body ->> '$.author' IS NULL AND ${nearest} LIMIT 1`,
    key.project,
    key.fingerprint,
    moment,
  )[0];
}

/** Those begun in a span of time that were closed at `since` or later, or are open and share one of these families. */
export function occurrencesUnderWay(
  store: Store,
  project: string,
  span: { from: string; to: string; since: string },
  families: string[],
): StoredOccurrence[] {
  const condition = `project = ?1 AND moment BETWEEN ?2 AND ?3 AND families IS NOT NULL
    AND (closed >= ?4 OR (closed IS NULL AND ${sharesFamily('?5')}))`;
  return select(store, condition, project, span.from, span.to, span.since, JSON.stringify(families));
}

/** All that a failure's record is made from, without reading every occurrence of a frequent one. */
interface FailureHistory {
  callIds: string[];
  first: Redacted<Occurrence>;
  /** Newest first. */
  recent: Redacted<Occurrence>[];
  lastFixed: Redacted<Occurrence> | undefined;
}

export function historyOf(
  store: Store,
  { project, fingerprint }: FailureKey,
  recentCount: number,
): FailureHistory | undefined {
  const from = `FROM occurrences WHERE ${OF_FAILURE}`;
  const bodies = (rest: string): Redacted<Occurrence>[] =>
    selectBodies<Occurrence>(store, `SELECT body ${from} ${rest}`, project, fingerprint);

  const [first] = bodies('ORDER BY moment, tool_use_id LIMIT 1');
  if (!first) return undefined;
  const calls = store.all<{ tool_use_id: string }>(
    `SELECT tool_use_id ${from} ORDER BY moment, tool_use_id`,
    project,
    fingerprint,
  );
  return {
    callIds: calls.map(({ tool_use_id }) => tool_use_id),
    first,
    recent: bodies(`${NEWEST_FIRST} LIMIT ${recentCount}`),
    lastFixed: bodies(`AND fixed ${NEWEST_FIRST} LIMIT 1`)[0],
  };
}
