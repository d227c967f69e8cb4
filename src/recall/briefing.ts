/** What a new context is told first: the state of the project or, after compaction, that of the session itself. */

import { sessionRecordId } from '../memory/ids.ts';
import {
  EDIT_PURPOSES,
  type NoteRecord,
  type ObservationRecord,
  type PlanItem,
  type ResponseRecord,
  type SessionRecord,
} from '../memory/records.ts';
import { DAY_MS } from '../memory/time.ts';
import { getRecordOf, selectBodies } from '../store/records.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { decisionText, failureText, listed } from './describe.ts';
import { openFailures, recurringFailures } from './failures.ts';
import { quote } from './quote.ts';
import type { Entry, RecallRequest } from './request.ts';
import { noteSuperseding, replaces } from './superseded.ts';

/** A plan or a failure that was left for longer than this has been given up, or dealt with elsewhere. */
const OPEN_FOR_DAYS = 21;

function section<Record extends Searchable>(
  name: string,
  why: string,
  records: Record[],
  say: (record: Record) => string,
): Entry[] {
  const entries = records.map((record) => ({ record, section: name, says: say(record), why }));
  return entries.filter(({ says }, index) => entries.findIndex((first) => first.says === says) === index);
}

/** `isNews` turns down what the context already holds. */
export function forSessionStart(
  store: Store,
  request: RecallRequest,
  isNews: (record: Searchable) => boolean,
): Entry[] {
  const { project, now } = request;
  const lately = new Date(Date.parse(now) - OPEN_FOR_DAYS * DAY_MS).toISOString();
  const newest = <Record>(kind: string, type: string | null, limit: number): Record[] => {
    const sql =
      'SELECT body FROM records WHERE project = ? AND kind = ? AND type IS ? ORDER BY created_at DESC LIMIT ?';
    return selectBodies<Record>(store, sql, project, kind, type, limit);
  };
  // The count is taken first, so that resuming a session does not bring up ever older memories.
  const top = <Record extends Searchable>(count: number, records: Record[]): Record[] =>
    firstOf(count, records, (record) => !noteSuperseding(store, record)).filter(isNews);

  const plans = withUnfinishedPlans(newest<SessionRecord>('session', null, 12), lately);
  const open = top(3, openFailures(store, project, lately));
  const recurring = top(3, recurringFailures(store, project, lately)).filter(
    ({ id }) => !open.some((one) => one.id === id),
  );
  const notes = top(4, newest<NoteRecord>('note', null, 12));
  const answers = newest<ResponseRecord>('response', 'save', 12).filter(({ origin }) => origin !== 'subagent');
  return [
    ...section('Unfinished plans', 'a recent session left these undone', top(2, plans), ({ plan }) =>
      planText(plan.filter(isUnfinished), 5),
    ),
    ...section('Open failures', 'it failed lately and has not passed since', open, failureText),
    ...section('Recurring failures', 'it keeps coming back, and has a fix', recurring, failureText),
    ...section('Notes', 'one of the newest notes', notes, ({ text }) => quote(text, 220)),
    ...decisions(top(4, newest<ObservationRecord>('observation', 'decision', 12)), 'one of the newest decisions'),
    ...section('Saved answers', 'one of the newest saved answers', top(5, answers), ({ title }) => quote(title, 100)),
  ];
}

export function afterCompaction(store: Store, { sessionId }: RecallRequest): Entry[] {
  const own = <Record>(kind: string, types: readonly string[], limit: number): Record[] => {
    const sql = `SELECT body FROM records INDEXED BY records_by_session WHERE session_id = ? AND kind = ?
      AND type IN (SELECT value FROM json_each(?)) ORDER BY created_at DESC, seq DESC LIMIT ?`;
    return selectBodies<Record>(store, sql, sessionId, kind, JSON.stringify(types), limit);
  };
  const session = getRecordOf(store, 'session', sessionRecordId(sessionId));
  if (!session) return [];
  const files = [...new Set(own<ObservationRecord>('observation', EDIT_PURPOSES, 40).flatMap((edit) => edit.files))];
  const state = [
    session.goal && `Goal: ${quote(session.goal, 400)}`,
    session.plan.length > 0 && `Plan: ${planText(session.plan, 10)}`,
    files.length > 0 && `Files in flight, newest first: ${listed(files, 8, (file) => quote(file, 90))}`,
  ].filter(Boolean);
  const failing = lastFailing(own<ObservationRecord>('observation', ['vr_check'], 20));
  const answers = own<ResponseRecord>('response', ['save'], 6);
  const why = 'it is from this session, before compaction';
  return [
    ...section('This session so far', why, state.length > 0 ? [session] : [], () => state.join('\n  ')),
    ...section(
      'Its last failing check',
      why,
      failing,
      ({ title, detail }) => `${quote(title, 140)} ${quote(detail, 360)}`,
    ),
    ...section('Its saved answers', why, answers, ({ title }) => quote(title, 100)),
    ...decisions(own<ObservationRecord>('observation', ['decision'], 3), why),
  ];
}

function firstOf<Item>(count: number, items: Item[], holds: (item: Item) => boolean): Item[] {
  const kept: Item[] = [];
  for (const item of items) if (kept.length < count && holds(item)) kept.push(item);
  return kept;
}

function isUnfinished({ status }: PlanItem): boolean {
  return status !== 'completed';
}

/** Takes sessions newest first. An item that a later session took up is that session's to report. */
function withUnfinishedPlans(sessions: SessionRecord[], since: string): SessionRecord[] {
  const takenUp = new Set<string>();
  return sessions.flatMap((session) => {
    const plan = session.plan.filter(({ item }) => !takenUp.has(item.toLowerCase()));
    for (const { item } of plan) takenUp.add(item.toLowerCase());
    return session.updated_at >= since && plan.some(isUnfinished) ? { ...session, plan } : [];
  });
}

function planText(plan: PlanItem[], most: number): string {
  const items = plan.length > most ? plan.filter(isUnfinished) : plan;
  const done = items.length < plan.length ? [`${plan.length - items.length} completed`] : [];
  const rest = listed(items, most, ({ item, status }) => `${quote(item, 90)} (${status.replace('_', ' ')})`);
  return [...done, rest].filter(Boolean).join(', ');
}

/** Takes decisions newest first, so one that replaces another already leads it. */
function decisions(records: ObservationRecord[], why: string): Entry[] {
  return section('Recent decisions', why, records, decisionText).map((entry) => ({
    ...entry,
    supersededBy: records.find((newer) => replaces(newer, entry.record as ObservationRecord))?.id,
  }));
}

/** Takes checks newest first. A failing one is over once the same runner has passed. */
function lastFailing(checks: ObservationRecord[]): ObservationRecord[] {
  const passed = new Set<string>();
  for (const record of checks) {
    const runner = `${record.check?.kind} ${record.check?.runner}`;
    if (record.passed) passed.add(runner);
    else if (!passed.has(runner)) return [record];
  }
  return [];
}
