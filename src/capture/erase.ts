/** Replaces records with their tombstones, and takes their text out of everything that was derived from them. */

import { backgroundCallId, sessionRecordId } from '../memory/ids.ts';
import type { ForgottenRecord, MemoryRecord, ResponseRecord } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import type { Step } from '../memory/steps.ts';
import { recordsInSession } from '../store/browse.ts';
import {
  deleteOccurrence,
  occurrencesInSession,
  occurrencesOf,
  occurrencesWithChanges,
  putOccurrence,
} from '../store/occurrences.ts';
import { getRecordOf, isForgotten, putRecord } from '../store/records.ts';
import { deleteSessionSteps, deleteStep, edgeStep, getStep, putStep, stepsOfText } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { deriveFailure } from './failure-record.ts';
import { withoutForgotten } from './ingest.ts';
import type { Memory } from './memory.ts';
import { scrubOccurrence, scrubResponse } from './scrub.ts';
import { SessionChanges } from './session-changes.ts';
import { goalOf, settle } from './settle.ts';

/** The records that cannot outlive these: all of a session's, and the decisions found in a response. */
export function withDependants(store: Store, records: Redacted<MemoryRecord>[]): Redacted<MemoryRecord>[] {
  const all = new Map(records.map((record) => [record.id, record]));
  const sessionsOf = (kind: MemoryRecord['kind']): Set<string> =>
    new Set(records.flatMap((record) => (record.kind === kind ? record.session_id : [])));
  const sessions = sessionsOf('session');
  for (const sessionId of sessions) {
    for (const record of recordsInSession(store, sessionId, ['prompt', 'response', 'observation']))
      all.set(record.id, record);
  }
  for (const sessionId of sessionsOf('response')) {
    if (sessions.has(sessionId)) continue;
    for (const record of recordsInSession(store, sessionId, ['observation'])) {
      if (record.kind === 'observation' && all.has(record.response_id ?? '')) all.set(record.id, record);
    }
  }
  return [...all.values()];
}

/** The responses that quote one of these prompts. */
export function answersTo(store: Store, records: MemoryRecord[]): Redacted<ResponseRecord>[] {
  const ids = new Set(records.map(({ id }) => id));
  const sessions = new Set(records.flatMap(({ kind, session_id }) => (kind === 'prompt' ? session_id : [])));
  return [...sessions]
    .filter((sessionId) => !ids.has(sessionRecordId(sessionId)))
    .flatMap((sessionId) => recordsInSession(store, sessionId, ['response']) as Redacted<ResponseRecord>[])
    .filter(({ id, prompt_id }) => !ids.has(id) && ids.has(prompt_id ?? ''));
}

/** `records` must include their dependants. Call it inside a transaction. */
export function eraseRecords(memory: Memory, records: Redacted<MemoryRecord>[], at: string): void {
  const { store } = memory;
  const answers = answersTo(store, records);
  for (const record of records) bury(store, record, record.id, at);
  for (const answer of answers) putRecord(store, scrubResponse(memory, answer));

  const changed = new Map<string, SessionChanges>();
  const changesIn = (sessionId: string, project: string): SessionChanges => {
    const changes = changed.get(sessionId) ?? new SessionChanges(sessionId, project, '');
    changed.set(sessionId, changes);
    return changes;
  };
  for (const record of records) {
    if (record.kind === 'session') eraseSession(store, changesIn(record.session_id, record.project));
    for (const step of takeStepsOf(store, record)) {
      putStep(store, record.project, withoutForgotten(store, record.project, step));
      changesIn(step.sessionId, record.project).touch(step);
      eraseBackgroundHalves(store, record, step, at);
    }
    const session = record.kind === 'prompt' && getRecordOf(store, 'session', sessionRecordId(record.session_id));
    if (session) putRecord(store, { ...session, goal: goalOf(store, record.session_id) });
  }

  for (const project of new Set(records.map((record) => record.project))) {
    for (const stored of occurrencesWithChanges(store, project)) {
      const occurrence = scrubOccurrence(store, stored.occurrence);
      if (occurrence === stored.occurrence) continue;
      putOccurrence(store, { ...stored, occurrence });
      deriveFailure(store, stored);
    }
  }
  for (const changes of changed.values()) settle(memory, changes);
}

function bury(store: Store, record: Redacted<MemoryRecord>, id: string, at: string): void {
  const { project, session_id, author } = record;
  const tombstone: ForgottenRecord = { id, kind: 'forgotten', project, session_id, created_at: at, author };
  putRecord(store, derivedFrom(record, tombstone));
}

/** A failure belongs to the project, so it loses this session's occurrences and goes only if it has no others. */
function eraseSession(store: Store, changes: SessionChanges): void {
  const { sessionId } = changes;
  for (const edge of ['first', 'last'] as const) {
    const step = edgeStep(store, sessionId, edge);
    if (step) changes.touch(step);
  }
  deleteSessionSteps(store, sessionId);
  for (const stored of occurrencesInSession(store, sessionId)) {
    deleteOccurrence(store, stored.occurrence);
    deriveFailure(store, stored);
  }
}

/** The steps that hold a record's text. A failure's occurrences, which lead to its steps, are deleted on the way. */
function takeStepsOf(store: Store, record: MemoryRecord): Redacted<Step>[] {
  const { session_id, project } = record;
  if (record.kind === 'observation' && record.fingerprint !== undefined) {
    return occurrencesOf(store, { project, fingerprint: record.fingerprint }).flatMap(({ occurrence }) => {
      deleteOccurrence(store, occurrence);
      return getStep(store, occurrence.session_id, 'call', occurrence.tool_use_id) ?? [];
    });
  }
  if (isForgotten(store, sessionRecordId(session_id))) return [];
  if (record.kind === 'observation' && record.response_id === undefined) {
    return record.tool_use_ids.flatMap((callId) => getStep(store, session_id, 'call', callId) ?? []);
  }
  const textId = record.kind === 'observation' ? (record.response_id ?? '') : record.id;
  return (['hook', 'transcript'] as const).flatMap((source) => stepsOfText(store, session_id, textId, source));
}

function eraseBackgroundHalves(
  store: Store,
  record: Redacted<MemoryRecord>,
  { sessionId, subject }: Step,
  at: string,
): void {
  const halves = (['task-start', 'task-end'] as const).flatMap(
    (kind) => getStep(store, sessionId, kind, subject) ?? [],
  );
  for (const half of halves) deleteStep(store, half);
  if (halves.length > 0) bury(store, record, backgroundCallId(sessionId, subject), at);
}
