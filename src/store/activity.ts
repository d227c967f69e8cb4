/** Counts over time, for charts. Each is answered from an index, without reading a record's body. */

import type { ObservationRecord, ObservationType, RecordKind, Verdict } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import type { FailureKey } from './occurrences.ts';
import { selectBodies } from './records.ts';
import type { Store } from './store.ts';

/** An ISO time, and the later one at which it ends. */
export type Span = [from: string, before: string];

const IN_PROJECTS = 'project IN (SELECT value FROM json_each(?1))';
const FAILURES = `records INDEXED BY failures_to_recall
  WHERE ${IN_PROJECTS} AND type = 'failed_attempt' AND body ->> '$.slip' IS NOT 1`;

export function countBySpan(
  store: Store,
  projects: string[],
  { kind, types }: { kind: RecordKind; types: readonly (ObservationType | Verdict | null)[] },
  spans: Span[],
): number[] {
  const sql = `SELECT (
      SELECT count(*) FROM json_each(?3) AS wanted CROSS JOIN records INDEXED BY records_by_project
      WHERE ${IN_PROJECTS} AND kind = ?2 AND records.type IS wanted.value
        AND created_at >= span.value ->> 0 AND created_at < span.value ->> 1
    ) AS count FROM json_each(?4) AS span ORDER BY span.key`;
  return store
    .all<{ count: number }>(sql, JSON.stringify(projects), kind, JSON.stringify(types), JSON.stringify(spans))
    .map(({ count }) => count);
}

export function occurrencesBySpan(store: Store, { project, fingerprint }: FailureKey, spans: Span[]): number[] {
  const sql = `SELECT (
      SELECT count(*) FROM occurrences
      WHERE project = ? AND fingerprint = ? AND moment >= span.value ->> 0 AND moment < span.value ->> 1
    ) AS count FROM json_each(?) AS span ORDER BY span.key`;
  return store.all<{ count: number }>(sql, project, fingerprint, JSON.stringify(spans)).map(({ count }) => count);
}

/** Those seen more than once, and since a time, the most frequent first. Slips in using a tool are left out. */
export function recurringFailures(
  store: Store,
  projects: string[],
  since: string,
  limit: number,
): Redacted<ObservationRecord>[] {
  const sql = `SELECT body FROM records JOIN (
      SELECT seq, body ->> '$.recurrence' AS times, body ->> '$.last_seen_at' AS seen FROM ${FAILURES}
        AND body ->> '$.recurrence' > 1 AND body ->> '$.last_seen_at' >= ?2 ORDER BY times DESC, seen DESC LIMIT ?3
    ) USING (seq) ORDER BY times DESC, seen DESC`;
  return selectBodies<ObservationRecord>(store, sql, JSON.stringify(projects), since, limit);
}

export function countFailures(store: Store, projects: string[]): { open: number; resolved: number } {
  const sql = `SELECT count(*) FILTER (WHERE body ->> '$.status' = 'open') AS open,
    count(*) FILTER (WHERE body ->> '$.status' = 'resolved') AS resolved FROM ${FAILURES}`;
  return store.get(sql, JSON.stringify(projects)) ?? { open: 0, resolved: 0 };
}

/** When the first session began. */
export function beginningOf(store: Store, projects: string[]): string | null {
  const sql = `SELECT min(created_at) AS at FROM records WHERE ${IN_PROJECTS} AND kind = 'session'`;
  return store.get<{ at: string | null }>(sql, JSON.stringify(projects))?.at ?? null;
}
