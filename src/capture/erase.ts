/** Replaces records with their tombstones, and takes their text out of everything that was derived from them. */

import { backgroundCallId, sessionRecordId } from '../memory/ids.ts';
import type { ForgottenRecord, MemoryRecord } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import type { Step } from '../memory/steps.ts';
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
import { answersTo, isSession, sessionsWith } from './dependants.ts';
import { deriveFailure } from './failure-record.ts';
import { withoutForgotten } from './ingest.ts';
import type { Memory } from './memory.ts';
import { scrubOccurrence, scrubResponse, scrubSession } from './scrub.ts';
import { SessionChanges } from './session-changes.ts';
import { settle } from './settle.ts';

/** `records` must include their dependants. Call it inside a transaction. Returns how many things lost text. */
export function eraseRecords(memory: Memory, records: Redacted<MemoryRecord>[], at: string): number {
  const { store } = memory;
  const answers = answersTo(store, records);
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
  changed += scrubGoals(store, sessionsWith(records, 'prompt'));
  for (const project of new Set(records.map((record) => record.project))) changed += scrubFixes(store, project);
  for (const changes of unsettled.values()) settle(memory, changes);
  return changed;
}

function scrubGoals(store: Store, sessionIds: Set<string>): number {
  const sessions = [...sessionIds].flatMap((id) => getRecordOf(store, 'session', sessionRecordId(id)) ?? []);
  const scrubbed = sessions
    .map((session) => scrubSession(store, session))
    .filter((session, index) => session !== sessions[index]);
  for (const session of scrubbed) putRecord(store, session);
  return scrubbed.length;
}

function scrubFixes(store: Store, project: string): number {
  let changed = 0;
  for (const stored of occurrencesWithChanges(store, project)) {
    const occurrence = scrubOccurrence(store, stored.occurrence);
    if (occurrence === stored.occurrence) continue;
    putOccurrence(store, { ...stored, occurrence });
    deriveFailure(store, stored);
    changed++;
  }
  return changed;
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
  deleteSessionSteps(store, sessionId);
  const occurrences = occurrencesInSession(store, sessionId);
  for (const stored of occurrences) {
    deleteOccurrence(store, stored.occurrence);
    deriveFailure(store, stored);
  }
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
