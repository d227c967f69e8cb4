/** Takes in records from an export or from another machine. Order and repetition make no difference. */

import { sessionRecordId } from '../memory/ids.ts';
import { compareSightings } from '../memory/merge.ts';
import type { ForgottenRecord, Occurrence, WholeRecord } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import { redactRecord } from '../redact/record.ts';
import { type FailureKey, getOccurrence, putOccurrence } from '../store/occurrences.ts';
import { getRecord, getRecordOf, isForgotten, mergeRecord, putRecord } from '../store/records.ts';
import { edgeStep, getStep } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { deriveFailure, isFailureForgotten } from './failure-record.ts';
import { forgetRecords } from './forget.ts';
import type { Memory } from './memory.ts';
import { scrubEdit, scrubOccurrence, scrubResponse, scrubSession } from './scrub.ts';

/**
 * One transaction. The records must have passed `parseRecord`; they are redacted here. Returns how many stored records
 * their tombstones erased or altered. Call `wipeIfDue` once all batches are in.
 */
export function receiveRecords(memory: Memory, records: WholeRecord[]): number {
  const { store } = memory;
  const redacted = records.map((record) => redactRecord(record));
  return store.write(() => {
    const erased = receiveTombstones(
      memory,
      redacted.filter((record) => record.kind === 'forgotten'),
    );
    for (const record of redacted) if (record.kind !== 'forgotten') receive(memory, record);
    return erased;
  });
}

function receiveTombstones(memory: Memory, tombstones: Redacted<ForgottenRecord>[]): number {
  const { store } = memory;
  const fresh = tombstones.filter(({ id }) => !isForgotten(store, id));
  const [first] = fresh;
  if (!first) return 0;
  const { changed } = forgetRecords(
    memory,
    fresh.map((tombstone) => getRecord(store, tombstone.id) ?? tombstone),
    first.created_at,
  );
  for (const tombstone of fresh) putRecord(store, tombstone);
  return changed;
}

function receive(memory: Memory, record: Redacted<WholeRecord>): void {
  const { store } = memory;
  if (record.kind === 'observation' && record.fingerprint !== undefined && record.occurrences) {
    const occurrences = record.occurrences.map((occurrence) => derivedFrom(record, occurrence));
    receiveFailure(store, { project: record.project, fingerprint: record.fingerprint }, occurrences);
    return;
  }
  if (isForgotten(store, sessionRecordId(record.session_id))) return;

  if (record.kind === 'session') {
    const { files_changed, checks, open_failures, decisions, ...session } = record;
    const stored = getRecordOf(store, 'session', record.id);
    // A session seen here is settled from its own steps, and its folder decides where files are written.
    if (stored && (stored.updated_at > session.updated_at || edgeStep(store, record.session_id, 'first'))) return;
    mergeRecord(store, scrubSession(store, derivedFrom(record, session)));
  } else if (record.kind === 'response') {
    mergeRecord(store, scrubResponse(memory, record));
  } else if (record.kind === 'observation') {
    const { occurrences, ...observation } = record;
    const isSettledHere =
      record.title_id !== undefined && getStep(store, record.session_id, 'call', record.tool_use_ids[0] ?? '');
    if (isSettledHere || isForgotten(store, record.response_id ?? '')) return;
    mergeRecord(store, scrubEdit(store, derivedFrom(record, observation)));
  } else {
    mergeRecord(store, record);
  }
}

function receiveFailure(store: Store, key: FailureKey, occurrences: Redacted<Occurrence>[]): void {
  if (isFailureForgotten(store, key)) return;
  for (const incoming of occurrences) {
    const { session_id, tool_use_id } = incoming;
    // What this machine saw for itself is worked out from its own steps.
    if (isForgotten(store, sessionRecordId(session_id)) || getStep(store, session_id, 'call', tool_use_id)) continue;
    const stored = getOccurrence(store, session_id, tool_use_id);
    if (stored && knowsMore(stored.occurrence, incoming)) continue;
    putOccurrence(store, { ...key, closed: incoming.resolved, occurrence: scrubOccurrence(store, incoming) });
    if (stored && stored.fingerprint !== key.fingerprint) deriveFailure(store, stored);
  }
  deriveFailure(store, key);
}

function knowsMore(stored: Occurrence, incoming: Occurrence): boolean {
  const progress = ({ resolved, attempts }: Occurrence): number => (resolved === null ? Math.sign(attempts.length) : 2);
  return (compareSightings(stored, incoming) || progress(incoming) - progress(stored)) < 0;
}
