/** Reads for people: lists, timelines and whole records. */

import { UserError } from '../memory/errors.ts';
import {
  EDIT_PURPOSES,
  IMPORTANCE,
  type MemoryRecord,
  type Mention,
  type ObservationRecord,
  type ObservationType,
  type RecordKind,
  type SessionSummary,
  type Verdict,
  type WholeRecord,
} from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { timeOf } from '../memory/steps.ts';
import { compareText } from '../memory/text.ts';
import { failuresInSession, getFailure, occurrencesInSession, occurrencesOf } from './occurrences.ts';
import { selectBodies } from './records.ts';
import type { Parameter } from './sqlite.ts';
import type { Store } from './store.ts';

export interface RecordFilter {
  /** Null for all projects. */
  project: string | null;
  /** Any but `forgotten` when absent. */
  kinds?: readonly RecordKind[];
  /** Observation types, or verdicts of responses. Kinds that have neither are not narrowed by it. */
  types?: readonly (ObservationType | Verdict)[];
  /** ISO times: from `since` on, and strictly before `before`. */
  since?: string;
  before?: string;
  limit: number;
}

const TYPES_OF_KIND: Record<Exclude<RecordKind, 'forgotten'>, readonly (string | null)[]> = {
  response: ['save', 'ask', 'skip'],
  observation: Object.keys(IMPORTANCE),
  prompt: [null],
  note: [null],
  session: [null],
};

/** Newest first. */
export function listRecords(store: Store, filter: RecordFilter): Redacted<MemoryRecord>[] {
  const { project, kinds, types, since = '', before = '~', limit } = filter;
  const wanted = Object.entries(TYPES_OF_KIND)
    .filter(([kind]) => !kinds || kinds.includes(kind as RecordKind))
    .flatMap(([kind, all]) =>
      all.filter((type) => type === null || !types || types.some((one) => one === type)).map((type) => [kind, type]),
    );
  // One short walk down the index for each project and type, however rare the type is among the rest.
  const sql = `SELECT seq, created_at FROM records WHERE project = ? AND kind = ? AND type IS ?
    AND created_at >= ? AND created_at < ? ORDER BY created_at DESC, seq DESC LIMIT ?`;
  const rows = projectsIn(store, project).flatMap((id) =>
    wanted.flatMap((type) => store.all<{ seq: number; created_at: string }>(sql, id, ...type, since, before, limit)),
  );
  rows.sort((a, b) => compareText(b.created_at, a.created_at) || b.seq - a.seq);
  return rows
    .slice(0, limit)
    .flatMap(({ seq }) => selectBodies<MemoryRecord>(store, 'SELECT body FROM records WHERE seq = ?', seq));
}

/** Every project that has a record. It hops from one to the next in the index, and so reads no other row. */
export function projectIds(store: Store): string[] {
  const sql = `WITH RECURSIVE hop(project) AS (
      SELECT min(project) FROM records
      UNION ALL SELECT (SELECT min(project) FROM records WHERE project > hop.project) FROM hop WHERE project NOT NULL
    ) SELECT project FROM hop WHERE project NOT NULL`;
  return store.all<{ project: string }>(sql).map(({ project }) => project);
}

/** That one project or, for null, all of them. */
export function projectsIn(store: Store, project: string | null): string[] {
  return project === null ? projectIds(store) : [project];
}

export interface FailureFilter {
  project: string | null;
  status?: 'open' | 'resolved';
  /** Slips in using a tool are left out unless asked for. */
  slips?: boolean;
  limit: number;
}

/** The most recently seen first. */
export function listFailures(
  store: Store,
  { project, status, slips, limit }: FailureFilter,
): Redacted<ObservationRecord>[] {
  // Without slips, the index that recall keeps has them in order already.
  const from = slips
    ? `records WHERE kind = 'observation'`
    : `records INDEXED BY failures_to_recall WHERE body ->> '$.slip' IS NOT 1`;
  const sql = `SELECT body FROM ${from} AND type = 'failed_attempt' AND project = ?
    AND body ->> '$.status' = coalesce(?, body ->> '$.status') ORDER BY body ->> '$.last_seen_at' DESC LIMIT ?`;
  return projectsIn(store, project)
    .flatMap((id) => selectBodies<ObservationRecord>(store, sql, id, status ?? null, limit))
    .sort((a, b) => compareText(b.last_seen_at ?? '', a.last_seen_at ?? ''))
    .slice(0, limit);
}

/** The record with this id, or with the only id that starts so. Throws a `UserError` if there is none, or several. */
export function findRecord(store: Store, prefix: string): Redacted<MemoryRecord> {
  const start = prefix.trim().toLowerCase();
  const sql = `SELECT body FROM records WHERE id >= ?1 AND id < ?1 || '~' ORDER BY id LIMIT 6`;
  const matches = start ? selectBodies<MemoryRecord>(store, sql, start) : [];
  const [record, ...others] = matches.filter(({ kind }) => kind !== 'forgotten');
  if (record && others.length === 0) return record;
  if (record) {
    const ids = [record, ...others].map(({ id }) => id).join(', ');
    throw new UserError(`More than one id starts with "${prefix}": ${ids}.`, 'Type more of it.');
  }
  if (matches.length > 0)
    throw new UserError(`The record "${prefix}" has been forgotten.`, 'It cannot be brought back.');
  throw new UserError(`No record has the id "${prefix}".`, 'Find ids with `jotkeep list` or `jotkeep search`.');
}

/** A session's own records in order, without the session record. Failures belong to the project, and are not here. */
export function recordsInSession(
  store: Store,
  sessionId: string,
  kinds: readonly RecordKind[],
): Redacted<MemoryRecord>[] {
  const sql = `SELECT body FROM records WHERE session_id = ? AND kind IN (SELECT value FROM json_each(?))
    AND type IS NOT 'failed_attempt' ORDER BY created_at, seq`;
  return selectBodies<MemoryRecord>(store, sql, sessionId, JSON.stringify(kinds));
}

export interface TimelineItem {
  at: string;
  record: MemoryRecord;
}

/** What happened in a session, in order. A failure stands at each time that it occurred there. */
export function timelineOf(store: Store, sessionId: string): TimelineItem[] {
  const own = recordsInSession(store, sessionId, ['prompt', 'response', 'observation', 'note']);
  const items: TimelineItem[] = own.map((record) => ({ at: record.created_at, record }));
  for (const { occurrence, ...key } of occurrencesInSession(store, sessionId)) {
    const record = getFailure(store, key);
    if (record) items.push({ at: timeOf(occurrence.moment), record });
  }
  return items.sort((a, b) => compareText(a.at, b.at));
}

export function summaryOf(store: Store, sessionId: string): SessionSummary {
  const sql = `SELECT body FROM records WHERE session_id = ? AND kind = 'observation'
    AND type NOT IN ('discovery', 'failed_attempt') ORDER BY created_at, id`;
  const observations = selectBodies<ObservationRecord>(store, sql, sessionId);
  const checks = observations.filter(({ type }) => type === 'vr_check');
  const passed = checks.filter((check) => check.passed).length;
  const failures = failuresInSession(store, sessionId);
  const mention = ({ id, title }: ObservationRecord): Mention => ({ id, title });
  return {
    files_changed: [...new Set(observations.flatMap(({ type, files }) => (EDIT_PURPOSES.includes(type) ? files : [])))],
    checks: { passed, failed: checks.length - passed },
    open_failures: failures.filter(({ status, slip }) => status === 'open' && !slip).map(mention),
    decisions: observations.filter(({ type }) => type === 'decision').map(mention),
  };
}

export function wholeRecord(store: Store, record: MemoryRecord): WholeRecord {
  if (record.kind === 'session') return { ...record, ...summaryOf(store, record.session_id) };
  if (record.kind !== 'observation' || record.fingerprint === undefined) return record;
  const stored = occurrencesOf(store, { project: record.project, fingerprint: record.fingerprint });
  return { ...record, occurrences: stored.map(({ occurrence }) => occurrence) };
}

/** Every record, tombstones included, oldest first, in constant memory. */
export function* everyRecord(store: Store, project: string | null): Generator<Redacted<MemoryRecord>> {
  const sql = `SELECT body FROM records INDEXED BY records_by_time WHERE (created_at, id) > (?1, ?2)
    AND project = coalesce(?3, project) ORDER BY created_at, id LIMIT 500`;
  for (let after: Parameter[] = ['', '']; ; ) {
    const page = selectBodies<MemoryRecord>(store, sql, ...after, project);
    const last = page.at(-1);
    if (!last) return;
    yield* page;
    after = [last.created_at, last.id];
  }
}

/** How many records there are of each kind, and of each observation type and verdict. */
export function countRecords(store: Store, project: string | null): Record<string, number> {
  const sql = `SELECT kind, type, count(*) AS count FROM records WHERE project IN (SELECT value FROM json_each(?))
    GROUP BY project, kind, type`;
  const projects = JSON.stringify(projectsIn(store, project));
  const counts: Record<string, number> = {};
  for (const { kind, type, count } of store.all<{ kind: string; type: string | null; count: number }>(sql, projects)) {
    for (const name of type ? [kind, type] : [kind]) counts[name] = (counts[name] ?? 0) + count;
  }
  return counts;
}
