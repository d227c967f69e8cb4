/** Links each occurrence of a failure to what came of it: a success and its fix, or the same failure again. */

import { attemptsOf, fixOf } from '../classify/failures/fix.ts';
import { resolves } from '../classify/failures/resolution.ts';
import type { Change, Occurrence, Quotation } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import { type Step, timeOf } from '../memory/steps.ts';
import { compareText } from '../memory/text.ts';
import { DAY_MS } from '../memory/time.ts';
import {
  getOccurrence,
  neighbourOf,
  occurrencesUnderWay,
  putOccurrence,
  type StoredOccurrence,
} from '../store/occurrences.ts';
import { getStep } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { deriveFailure } from './failure-record.ts';
import { RunHistory } from './run-history.ts';
import type { SessionChanges } from './session-changes.ts';

/** A success later than this is no longer taken for the end of a failure. It also bounds every search below. */
const HORIZON_MS = 14 * DAY_MS;

type Ending = Pick<Occurrence, 'resolved' | 'fix' | 'attempts'> & { closed: string | null };

export function settleFailures(store: Store, changes: SessionChanges): void {
  const { project, fingerprints } = changes;
  const unsettled = new Map<string, Occurrence>();
  const reconsider = (stored: StoredOccurrence | undefined): void => {
    if (stored) unsettled.set(`${stored.occurrence.session_id} ${stored.occurrence.tool_use_id}`, stored.occurrence);
  };

  // Of a call that was added twice, only the later version still stands.
  const calls = [
    ...new Map(changes.added.filter(({ kind }) => kind === 'call').map((step) => [step.subject, step])).values(),
  ];
  for (const stored of calls.flatMap((step) => occurrenceIn(project, step) ?? [])) {
    putOccurrence(store, stored);
    fingerprints.add(stored.fingerprint);
    reconsider(stored);
    reconsider(neighbourOf(store, stored, stored.occurrence.moment, 'before'));
  }

  const span = { from: shifted(changes.from, -HORIZON_MS), to: changes.to, since: changes.from };
  const families = [...new Set(calls.flatMap(({ run }) => run?.families ?? []))];
  for (const stored of occurrencesUnderWay(store, project, span, families)) {
    if (stored.closed !== null || calls.some((step) => ends(stored.occurrence, step))) reconsider(stored);
  }

  const history = new RunHistory(store, project, shifted(changes.to, HORIZON_MS));
  for (const { session_id, tool_use_id } of [...unsettled.values()].sort((a, b) => compareText(a.moment, b.moment))) {
    const stored = getOccurrence(store, session_id, tool_use_id);
    if (stored && settleOccurrence(store, history, stored)) fingerprints.add(stored.fingerprint);
  }
  for (const fingerprint of fingerprints) deriveFailure(store, { project, fingerprint });
}

function occurrenceIn(project: string, step: Redacted<Step>): StoredOccurrence | undefined {
  const failure = step.findings.find(({ scope }) => scope === 'project');
  if (!failure) return undefined;
  const { sessionId, subject, moment, host, source, branch, commit, run = null } = step;
  const occurrence: Occurrence = {
    session_id: sessionId,
    tool_use_id: subject,
    moment,
    host,
    source,
    branch,
    commit,
    content: failure.content,
    run,
    resolved: null,
    fix: null,
    attempts: [],
  };
  return { project, fingerprint: failure.key, closed: null, occurrence: derivedFrom(step, occurrence) };
}

function ends({ run, content, moment }: Occurrence, later: Step): boolean {
  if (!run || later.moment <= moment) return false;
  return (
    Boolean(later.run?.families.some((family) => run.families.includes(family))) && resolves({ run, content }, later)
  );
}

/** True if anything about it changed. */
function settleOccurrence(store: Store, history: RunHistory, stored: StoredOccurrence): boolean {
  const { occurrence } = stored;
  if (occurrence.author !== undefined) return false;
  // One that came from an export has no steps here, and all that can be added to it is a success.
  const witnessed = getStep(store, occurrence.session_id, 'call', occurrence.tool_use_id) !== undefined;
  if (!witnessed && occurrence.resolved !== null) return false;

  const { closed, ...ending } = endingOf(store, history, stored);
  const settled = { ...occurrence, ...ending, attempts: witnessed ? ending.attempts : occurrence.attempts };
  if (closed === stored.closed && JSON.stringify(settled) === JSON.stringify(occurrence)) return false;
  putOccurrence(store, { ...stored, closed, occurrence: settled });
  return true;
}

function endingOf(store: Store, history: RunHistory, stored: StoredOccurrence): Ending {
  const { occurrence } = stored;
  const { run, content, moment, session_id } = occurrence;
  const open: Ending = { closed: null, resolved: null, fix: null, attempts: [] };
  if (!run) return open;

  const horizon = shifted(moment, HORIZON_MS);
  const next = neighbourOf(store, stored, moment, 'after')?.occurrence;
  const returned = next && next.moment < horizon ? next : undefined;

  for (const passed of history.runsBetween(run.families, moment, returned?.moment ?? horizon)) {
    if (!ends(occurrence, passed)) continue;
    const between = history.callsBetween([session_id, passed.sessionId], moment, passed.moment);
    const { fix, attempts } = fixOf({ run, content }, between, passed);
    const steps = [...between, passed];
    const sourced = fix && { ...fix, changes: withSources(fix.changes, steps), ...(fix.command && sourceOf(passed)) };
    return { closed: passed.moment, resolved: passed.moment, fix: sourced, attempts: withSources(attempts, steps) };
  }
  if (!returned) return open;
  const between = history.callsBetween([session_id, returned.session_id], moment, returned.moment);
  return { ...open, closed: returned.moment, attempts: withSources(attemptsOf({ run, content }, between), between) };
}

function withSources(changes: Change[], steps: Step[]): Change[] {
  return changes.map((change) => ({
    ...change,
    ...sourceOf(steps.find(({ subject }) => subject === change.tool_use_id)),
  }));
}

function sourceOf(step: Step | undefined): Quotation {
  return { session_id: step?.sessionId, record_id: step?.findings.find(({ scope }) => scope === 'call')?.id };
}

function shifted(moment: string, milliseconds: number): string {
  return new Date(Date.parse(timeOf(moment)) + milliseconds).toISOString();
}
