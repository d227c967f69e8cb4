/** Stores entries as steps. Any order and any repetition of the same entries leaves the same steps. */

import { backgroundCallId, sessionRecordId } from '../memory/ids.ts';
import { compareSightings, eitherOf } from '../memory/merge.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import type { Entry, Step } from '../memory/steps.ts';
import { redactCall } from '../redact/event.ts';
import { putCursor, withoutState } from '../store/cursors.ts';
import { deleteOccurrence, getOccurrence } from '../store/occurrences.ts';
import { isForgotten, mergeRecord, retractRecord } from '../store/records.ts';
import { deleteStep, getStep, putStep, stepsOfText } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { isFailureForgotten } from './failure-record.ts';
import { digestCall } from './intake.ts';
import type { Memory } from './memory.ts';
import { observationOf } from './observation.ts';
import { Places } from './place.ts';
import { projectOfSession } from './project.ts';
import { SessionChanges } from './session-changes.ts';
import { settle } from './settle.ts';
import type { TranscriptPart } from './transcript.ts';

/** One transaction: the entries, and all the records that follow from them. */
export function storeEntries(memory: Memory, entries: Redacted<Entry>[]): void {
  const { store } = memory;
  const bySession = new Map<string, { folder: string; entries: Redacted<Entry>[] }>();
  for (const entry of entries) {
    const group = bySession.get(entry.step.sessionId) ?? { folder: entry.folder, entries: [] };
    group.entries.push(entry);
    bySession.set(entry.step.sessionId, group);
  }

  store.write(() => {
    for (const [sessionId, { folder, entries }] of bySession) {
      if (isForgotten(store, sessionRecordId(sessionId))) continue;
      const changes = new SessionChanges(sessionId, projectOfSession(memory, sessionId, folder), folder);
      for (const entry of entries) {
        const step = derivedFrom(entry, entry.step);
        if (step.kind === 'call') storeCall(store, changes, step);
        else if (step.kind === 'task-start' || step.kind === 'task-end') storeTaskHalf(memory, changes, step);
        else storeText(store, changes, step, entry.message);
      }
      settle(memory, changes);
    }
  });
}

/** Goes in the same transaction as the part's entries. */
export function storeCursor({ store }: Memory, path: string, { entries, cursor }: TranscriptPart): void {
  const sessionId = entries.at(-1)?.step.sessionId;
  const isGone = sessionId !== undefined && isForgotten(store, sessionRecordId(sessionId));
  putCursor(store, path, isGone ? withoutState(cursor) : cursor);
}

function storeText(store: Store, changes: SessionChanges, incoming: Redacted<Step>, message: Entry['message']): void {
  const { sessionId, subject, kind, moment } = incoming;
  let step = withoutForgotten(store, changes.project, incoming);

  // A hook's stamp stands only until the transcript gives the text's real time.
  if (step.source === 'hook') {
    const [logged] = stepsOfText(store, sessionId, subject, 'transcript', 1);
    if (logged) {
      replaceStep(store, changes, logged, withCommitOf(logged, step));
      return;
    }
  } else {
    for (const stamped of stepsOfText(store, sessionId, subject, 'hook')) {
      step = withCommitOf(step, stamped);
      deleteStep(store, stamped);
      changes.touch(stamped);
    }
  }

  const stored = getStep(store, sessionId, kind, subject, moment);
  // A text at the end of a growing transcript looks final until a tool call follows it.
  if (stored?.origin === 'mid_turn') step = { ...step, origin: 'mid_turn' };
  replaceStep(store, changes, stored, withCommitOf(step, stored), message);
}

function storeCall(store: Store, changes: SessionChanges, incoming: Redacted<Step>, overrule: boolean = false): void {
  const whole = withoutForgotten(store, changes.project, incoming);
  // Discoveries need no context and are context to nothing, so their step need not hold them.
  const discoveries = whole.findings.filter(({ content }) => content.type === 'discovery');
  for (const finding of discoveries) mergeRecord(store, observationOf(changes.project, whole, finding));
  const step = { ...whole, findings: whole.findings.filter((finding) => !discoveries.includes(finding)) };

  const stored = getStep(store, step.sessionId, 'call', step.subject);
  const winner = stored && !overrule && compareSightings(stored, step) < 0 ? stored : step;
  if (!replaceStep(store, changes, stored, withCommitOf(withCommitOf(winner, step), stored)) || !stored) return;

  const kept = new Set(overrule ? [] : winner.findings.map(({ id }) => id));
  for (const { id, scope } of stored.findings) if (scope === 'call' && !kept.has(id)) retractRecord(store, id);
  const failed = getOccurrence(store, step.sessionId, step.subject);
  if (failed) {
    deleteOccurrence(store, failed.occurrence);
    changes.fingerprints.add(failed.fingerprint);
  }
}

/** A background command is classified once both its start and its end are known, whichever comes first. */
function storeTaskHalf(memory: Memory, changes: SessionChanges, incoming: Redacted<Step>): void {
  const { store } = memory;
  const { sessionId, subject } = incoming;
  if (isForgotten(store, backgroundCallId(sessionId, subject))) return;
  const half = withSafeOutput(store, incoming);
  const stored = getStep(store, sessionId, half.kind, subject);
  // The host deletes a task's output before long, and an end that still has it tells more.
  const fuller = (half.ended?.output.length ?? 0) - (stored?.ended?.output.length ?? 0);
  const winner = stored && (fuller || compareSightings(stored, half)) < 0 ? stored : half;
  if (!replaceStep(store, changes, stored, withCommitOf(withCommitOf(winner, half), stored))) return;

  const [start, end] = [
    getStep(store, sessionId, 'task-start', subject),
    getStep(store, sessionId, 'task-end', subject),
  ];
  if (!start?.started || !end?.ended) return;
  const { started, ...step } = start;
  const call = { ...started.call, outcome: end.ended };
  const digest = digestCall(sessionId, call, new Places(memory.environment).placeOf(started));
  const ended: Step = { ...step, ...digest, kind: 'call', moment: end.moment, source: end.source };
  storeCall(store, changes, derivedFrom([start, end], ended), true);
}

/** Only the command tells whether its output is a file of secrets, or excluded. Without it, only the status is kept. */
function withSafeOutput(store: Store, half: Redacted<Step>): Redacted<Step> {
  if (!half.ended) return half;
  const call = getStep(store, half.sessionId, 'task-start', half.subject)?.started?.call;
  return {
    ...half,
    ended: call ? redactCall({ ...call, outcome: half.ended }).outcome : { ...half.ended, output: '' },
  };
}

/** False if nothing changed. */
function replaceStep(
  store: Store,
  changes: SessionChanges,
  stored: Step | undefined,
  step: Redacted<Step>,
  message?: Entry['message'],
): boolean {
  if (stored && JSON.stringify(stored) === JSON.stringify(step)) return false;
  if (stored) changes.touch(stored);
  putStep(store, changes.project, step);
  changes.add(step, message);
  return true;
}

function withCommitOf(step: Redacted<Step>, other: Step | undefined): Redacted<Step> {
  return { ...step, commit: eitherOf(step.commit, other?.commit ?? null) };
}

/** What may still be kept of a step. Its place in time stays, so that nothing else is taken for its neighbour. */
export function withoutForgotten(store: Store, project: string, step: Redacted<Step>): Redacted<Step> {
  if (step.kind !== 'call' && isForgotten(store, step.subject)) return { ...step, said: undefined, findings: [] };
  const findings = step.findings.filter(({ id, scope, key, responseId }) =>
    scope === 'project'
      ? !isFailureForgotten(store, { project, fingerprint: key })
      : !isForgotten(store, id) && !(responseId && isForgotten(store, responseId)),
  );
  if (findings.length === step.findings.length) return step;
  if (step.kind !== 'call') return { ...step, said: undefined, findings };
  return { ...step, findings, run: findings.length > 0 ? step.run : undefined, plan: undefined };
}
