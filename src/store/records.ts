import { mergeRecords } from '../memory/merge.ts';
import type { MemoryRecord, RecordKind, RecordOf, ResponseRecord } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import { reindex } from './search-index.ts';
import type { Parameter } from './sqlite.ts';
import type { Store } from './store.ts';

interface Row {
  seq: number;
  body: string;
}

/** The values whose `body` column a query selects. All were redacted on their way in. */
export function selectBodies<Value>(store: Store, sql: string, ...parameters: Parameter[]): Redacted<Value>[] {
  return store.all<{ body: string }>(sql, ...parameters).map(({ body }) => JSON.parse(body));
}

export function getRecord(store: Store, id: string): Redacted<MemoryRecord> | undefined {
  return selectBodies<MemoryRecord>(store, 'SELECT body FROM records WHERE id = ?', id)[0];
}

/** Undefined also when the id is of another kind, or has been forgotten. */
export function getRecordOf<Kind extends RecordKind>(
  store: Store,
  kind: Kind,
  id: string,
): Redacted<RecordOf<Kind>> | undefined {
  const record = getRecord(store, id);
  return record?.kind === kind ? (record as Redacted<RecordOf<Kind>>) : undefined;
}

/** A project's saved responses that say exactly what this one does. */
export function responsesWithText(store: Store, { project, text }: ResponseRecord): Redacted<ResponseRecord>[] {
  const sql = `SELECT body FROM records INDEXED BY records_worth_saving
    WHERE project = ?1 AND type = 'save' AND length(body ->> '$.text') = length(?2) AND body ->> '$.text' = ?2`;
  return selectBodies<ResponseRecord>(store, sql, project, text);
}

export function isForgotten(store: Store, id: string): boolean {
  return store.get(`SELECT 1 FROM records WHERE id = ? AND kind = 'forgotten'`, id) !== undefined;
}

/** Stores exactly this record, unless its id has been forgotten. */
export function putRecord(store: Store, record: Redacted<MemoryRecord>): void {
  write(store, record, (stored) => (stored.kind === 'forgotten' && record.kind !== 'forgotten' ? stored : record));
}

/** Stores this version of a record, merged with the one that is there. */
export function mergeRecord(store: Store, record: Redacted<MemoryRecord>): void {
  write(store, record, (stored) => derivedFrom([stored, record], mergeRecords<MemoryRecord>(stored, record)));
}

/** Removes a record that turned out not to exist. Unlike forgetting, this leaves nothing to keep it away. */
export function retractRecord(store: Store, id: string): void {
  const row = store.get<Row>(`SELECT seq, body FROM records WHERE id = ? AND kind != 'forgotten'`, id);
  if (!row) return;
  store.run('DELETE FROM records WHERE seq = ?', row.seq);
  reindex(store, row.seq, null, JSON.parse(row.body));
}

function write(
  store: Store,
  incoming: Redacted<MemoryRecord>,
  combine: (stored: Redacted<MemoryRecord>) => Redacted<MemoryRecord>,
): void {
  const row = store.get<Row>('SELECT seq, body FROM records WHERE id = ?', incoming.id);
  if (!row) {
    const { lastInsertRowid } = store.run(
      `INSERT INTO records (kind, type, project, session_id, created_at, body, id) VALUES (?, ?, ?, ?, ?, ?, ?)`,
      ...columnsOf(incoming, serialise(incoming)),
      incoming.id,
    );
    if (incoming.kind !== 'forgotten') reindex(store, lastInsertRowid, incoming, null);
    return;
  }

  const stored: Redacted<MemoryRecord> = JSON.parse(row.body);
  const record = combine(stored);
  const body = serialise(record);
  if (body === row.body) return;
  store.run(
    `UPDATE records SET kind = ?, type = ?, project = ?, session_id = ?, created_at = ?, body = ? WHERE seq = ?`,
    ...columnsOf(record, body),
    row.seq,
  );
  if (stored.kind !== 'forgotten') reindex(store, row.seq, record, stored);
}

function columnsOf(record: MemoryRecord, body: string): Parameter[] {
  const type = record.kind === 'observation' ? record.type : record.kind === 'response' ? record.verdict : null;
  return [record.kind, type, record.project, record.session_id, record.created_at, body];
}

/** Fields go in one order however the record was built, so that equal records have equal bytes. */
function serialise(record: MemoryRecord): string {
  const ordered: Record<string, unknown> = { id: record.id, kind: record.kind };
  for (const field of Object.keys(record).sort()) ordered[field] = record[field as keyof MemoryRecord];
  return JSON.stringify(ordered);
}
