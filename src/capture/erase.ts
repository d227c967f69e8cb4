/** Replaces records with their tombstones, and takes their text out of everything that was derived from them. */

import { backgroundCallId, sessionRecordId } from '../memory/ids.ts';
import type { ForgottenRecord, MemoryRecord, ObservationRecord, ResponseRecord } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import type { Step } from '../memory/steps.ts';
import { recordsInSession } from '../store/browse.ts';
import { dropReaderStates } from '../store/cursors.ts';
import {
  deleteOccurrence,
  failuresOf,
  occurrencesInSession,
  occurrencesOf,
  occurrencesWithChanges,
  putOccurrence,
} from '../store/occurrences.ts';
import { getRecordOf, isForgotten, putRecord } from '../store/records.ts';
import { deleteSessionSteps, deleteStep, edgeStep, getStep, putStep, stepsOfText } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { noteWipeDue } from '../store/wipe.ts';
import { isSession, sessionsWith, wholeSessionsIn } from './dependants.ts';
import { deriveFailure } from './failure-record.ts';
import { withoutForgotten } from './ingest.ts';
import type { Memory } from './memory.ts';
import { scrubEdit, scrubOccurrence, scrubResponse, scrubSession } from './scrub.ts';
import { SessionChanges } from './session-changes.ts';
import { settle } from './settle.ts';

/**
 * `records` must include their dependants, and `answers` are those that quote them. Call it inside a transaction.
 * Returns how many things lost text.
 */
export function eraseRecords(
  memory: Memory,
  records: Redacted<MemoryRecord>[],
  answers: Redacted<ResponseRecord>[],
  at: string,
): number {
  const { store } = memory;
  for (const record of records) bury(store, record, record.id, at);
  for (const answer of answers) putRecord(store, scrubResponse(memory, answer));

  const unsettled = new Map<string, SessionChanges>();
  const changesIn = (sessionId: string, project: string): SessionChanges => {
    const changes = unsettled.get(sessionId) ?? new SessionChanges(sessionId, project, '');
    unsettled.set(sessionId, changes);
    return changes;
  };
  let changed = answers.length + records.filter(({ kind }) => kind !== 'forgotten').length;
  for (const record of records) {
    if (isSession(record)) changed += eraseSession(store, changesIn(record.session_id, record.project));
    for (const step of takeStepsOf(store, record)) {
      putStep(store, record.project, withoutForgotten(store, record.project, step));
      changesIn(step.sessionId, record.project).touch(step);
      eraseBackgroundHalves(store, record, step, at);
    }
  }
  changed += scrubEdits(store, sessionsWith(records, 'response'));
  changed += scrubGoals(store, sessionsWith(records, 'prompt'));
  for (const project of new Set(records.map((record) => record.project))) changed += scrubFixes(store, project);
  for (const changes of unsettled.values()) settle(memory, changes);
  dropReaderStates(store, wholeSessionsIn(records));
  if (changed > 0) noteWipeDue(store);
  return changed;
}

function scrubEdits(store: Store, sessionIds: Set<string>): number {
  const observations = [...sessionIds].flatMap((id) => recordsInSession(store, id, ['observation']));
  return putScrubbed(store, observations as Redacted<ObservationRecord>[], scrubEdit);
}

function scrubGoals(store: Store, sessionIds: Set<string>): number {
  const sessions = [...sessionIds].flatMap((id) => getRecordOf(store, 'session', sessionRecordId(id)) ?? []);
  return putScrubbed(store, sessions, scrubSession);
}

function putScrubbed<Record extends Redacted<MemoryRecord>>(
  store: Store,
  records: Record[],
  scrub: (store: Store, record: Record) => Record,
): number {
  const scrubbed = records.map((record) => scrub(store, record)).filter((record, index) => record !== records[index]);
  for (const record of scrubbed) putRecord(store, record);
  return scrubbed.length;
}

function scrubFixes(store: Store, project: string): number {
  const altered = occurrencesWithChanges(store, project).flatMap((stored) => {
    const occurrence = scrubOccurrence(store, stored.occurrence);
    return occurrence === stored.occurrence ? [] : { ...stored, occurrence };
  });
  for (const stored of altered) putOccurrence(store, stored);
  for (const failure of failuresOf(altered)) deriveFailure(store, failure);
  return altered.length;
}

function bury(store: Store, record: Redacted<MemoryRecord>, id: string, at: string): void {
  const { project, session_id, author } = record;
  const tombstone: ForgottenRecord = { id, kind: 'forgotten', project, session_id, created_at: at, author };
  putRecord(store, derivedFrom(record, tombstone));
}

/** A failure belongs to the project, so it loses this session's occurrences and goes only if it has no others. */
function eraseSession(store: Store, changes: SessionChanges): number {
  const { sessionId } = changes;
  for (const edge of ['first', 'last'] as const) {
    const step = edgeStep(store, sessionId, edge);
    if (step) changes.touch(step);
  }
  changes.calls = true;
  deleteSessionSteps(store, sessionId);
  const occurrences = occurrencesInSession(store, sessionId);
  for (const { occurrence } of occurrences) deleteOccurrence(store, occurrence);
  for (const failure of failuresOf(occurrences)) deriveFailure(store, failure);
  return occurrences.length;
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
  if (record.kind === 'observation' && record.tool_use_ids.length > 0) {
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
