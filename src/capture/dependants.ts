/** What else has to go, or change, when a record is forgotten. */

import { sessionRecordId } from '../memory/ids.ts';
import type { MemoryRecord, ResponseRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { recordsInSession } from '../store/browse.ts';
import { failuresInSession, occurrencesOf } from '../store/occurrences.ts';
import type { Store } from '../store/store.ts';

/**
 * The sessions that lose a record of this kind, and do not go whole. A tombstone from outside counts as any kind: it
 * stands for a record that this store never had, but may quote.
 */
export function sessionsWith(records: MemoryRecord[], kind: 'prompt' | 'response'): Set<string> {
  const whole = wholeSessionsIn(records);
  const candidates = records.filter((record) => record.kind === kind || record.kind === 'forgotten');
  return new Set(candidates.map(({ session_id }) => session_id).filter((sessionId) => !whole.has(sessionId)));
}

export function wholeSessionsIn(records: MemoryRecord[]): Set<string> {
  return new Set(records.filter(isSession).map(({ session_id }) => session_id));
}

export function isSession({ kind, id, session_id }: MemoryRecord): boolean {
  return kind === 'session' || (kind === 'forgotten' && id === sessionRecordId(session_id));
}

/** These records and those that cannot outlive them: all of a session's, a response's decisions, a call's others. */
export function withDependants(store: Store, records: Redacted<MemoryRecord>[]): Redacted<MemoryRecord>[] {
  const all = new Map(records.map((record) => [record.id, record]));
  for (const sessionId of wholeSessionsIn(records)) {
    for (const record of recordsInSession(store, sessionId, ['prompt', 'response', 'observation']))
      all.set(record.id, record);
  }
  for (const sessionId of sessionsWith(records, 'response')) {
    for (const record of recordsInSession(store, sessionId, ['observation'])) {
      if (record.kind === 'observation' && all.has(record.response_id ?? '')) all.set(record.id, record);
    }
  }
  for (const record of fromSameCalls(store, records)) all.set(record.id, record);
  return [...all.values()];
}

/** Observations of one call share its words: a failing check names the tests that its failure is about. */
function fromSameCalls(store: Store, records: MemoryRecord[]): Redacted<MemoryRecord>[] {
  const whole = wholeSessionsIn(records);
  const calls = new Map<string, Set<string>>();
  for (const [sessionId, callId] of records.flatMap((record) => callsOf(store, record))) {
    if (!whole.has(sessionId)) calls.set(sessionId, (calls.get(sessionId) ?? new Set<string>()).add(callId));
  }
  return [...calls].flatMap(([sessionId, callIds]) => {
    // A failure that other calls had too is theirs as well, and stays.
    const failures = failuresInSession(store, sessionId).filter(({ recurrence }) => recurrence === 1);
    return [...recordsInSession(store, sessionId, ['observation']), ...failures].filter((record) =>
      callsOf(store, record).some(([, callId]) => callIds.has(callId)),
    );
  });
}

/** A discovery holds no more than a path or a query, so it shares nothing. */
function callsOf(store: Store, record: MemoryRecord): [sessionId: string, callId: string][] {
  if (record.kind !== 'observation' || record.type === 'discovery') return [];
  const { project, fingerprint, session_id, tool_use_ids } = record;
  if (fingerprint === undefined) return tool_use_ids.map((callId) => [session_id, callId]);
  return occurrencesOf(store, { project, fingerprint }).map(({ occurrence }) => [
    occurrence.session_id,
    occurrence.tool_use_id,
  ]);
}

/** The responses that quote one of these prompts, and are not among them. */
export function answersTo(store: Store, records: MemoryRecord[]): Redacted<ResponseRecord>[] {
  const ids = new Set(records.map(({ id }) => id));
  return [...sessionsWith(records, 'prompt')]
    .flatMap((sessionId) => recordsInSession(store, sessionId, ['response']) as Redacted<ResponseRecord>[])
    .filter(({ id, prompt_id }) => !ids.has(id) && ids.has(prompt_id ?? ''));
}
