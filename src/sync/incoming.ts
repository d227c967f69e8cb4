/** Reads an entry from the server, which any teammate may have written by hand. */

import * as v from 'valibot';
import { failureId, sessionRecordId } from '../memory/ids.ts';
import { parseJson } from '../memory/json.ts';
import { parseRecord } from '../memory/record-schema.ts';
import { IMPORTANCE, type WholeRecord } from '../memory/records.ts';
import { occurrenceKey } from '../store/sync-ledger.ts';
import type { Download } from './server.ts';

const occurrenceEntry = v.object({
  fingerprint: v.string(),
  occurrence: v.looseObject({ moment: v.string(), content: v.looseObject({}) }),
});

/**
 * The record, as this project's and as the server says who sent it, whatever it claims itself. An occurrence comes as
 * a failure that has no other. Throws if it is not valid, or is not what its key stands for.
 */
export function readEntry(json: string, { key, author }: Download, project: string, isOwn: boolean): WholeRecord {
  const body = parseJson(json);
  if (key.includes('\t')) {
    const record = failureOf(v.parse(occurrenceEntry, body), project, author);
    if (record.kind === 'observation' && record.occurrences?.map(occurrenceKey)[0] === key) return record;
  } else {
    const fields = v.parse(v.looseObject({}), body);
    // A tombstone keeps the author of what it replaced, and only the user's own machines are believed about that.
    if (fields.kind === 'forgotten' && isOwn) return parseRecord({ ...fields, project });
    const record = parseRecord({ ...fields, project, author, file: null, file_digests: undefined });
    if (record.id === key && isPlainRecord(record)) return record;
  }
  throw new Error('not what its key stands for');
}

function failureOf(entry: v.InferOutput<typeof occurrenceEntry>, project: string, author: string): WholeRecord {
  const { fingerprint, occurrence } = entry;
  return parseRecord({
    ...occurrence.content,
    id: failureId(project, fingerprint),
    kind: 'observation',
    project,
    fingerprint,
    session_id: occurrence.session_id,
    created_at: occurrence.moment.slice(0, 24),
    importance: IMPORTANCE.failed_attempt,
    tool_use_ids: [],
    recurrence: 1,
    occurrences: [{ ...occurrence, author }],
  });
}

/** A whole failure could carry occurrences in other people's names, and a tombstone could bury their records. */
function isPlainRecord(record: WholeRecord): boolean {
  if (record.kind === 'observation') return record.type !== 'failed_attempt' && record.fingerprint === undefined;
  return (
    record.kind !== 'forgotten' && (record.kind === 'session') === (record.id === sessionRecordId(record.session_id))
  );
}
