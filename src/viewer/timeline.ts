/** A session in order: its records, the progress of its plan, and what the assistant was told. */

import { foldPlan } from '../classify/plan/fold.ts';
import { failureId } from '../memory/ids.ts';
import type { PlanItem, SessionRecord } from '../memory/records.ts';
import { timeOf } from '../memory/steps.ts';
import { clip, compareText } from '../memory/text.ts';
import { recallLog } from '../recall/log.ts';
import { summaryOf, timelineOf } from '../store/browse.ts';
import { occurrencesInSession } from '../store/occurrences.ts';
import { planSteps } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { cardOf, isShown, recallOf } from './cards.ts';
import type { ShownRecord, Timeline, TimelineEntry } from './shapes.ts';

/** The rest of a longer text is a click away. */
const TEXT_LENGTH = 1200;
const RECALLS_SHOWN = 1000;
/** Each look at the plan folds all that came before, so a session with very many changes is sampled. */
const MOST_LOOKS_AT_PLAN = 200;

export function sessionTimeline(store: Store, session: SessionRecord): Timeline {
  const sessionId = session.session_id;
  const entries: TimelineEntry[] = [
    ...recordEntries(store, sessionId),
    ...planEntries(store, sessionId),
    ...recallLog(store, { project: null, sessionId, limit: RECALLS_SHOWN }).map(
      (logged): TimelineEntry => ({ type: 'recall', at: logged.at, recall: recallOf(store, logged) }),
    ),
  ];
  entries.sort((a, b) => compareText(a.at, b.at));
  return { session: { ...session, ...summaryOf(store, sessionId) }, entries: withRunsJoined(entries) };
}

/** A failure's record quotes its first occurrence, but here each shows what was run and printed that time. */
function recordEntries(store: Store, sessionId: string): TimelineEntry[] {
  const contents = new Map(
    occurrencesInSession(store, sessionId).map(({ project, fingerprint, occurrence }) => [
      `${failureId(project, fingerprint)} ${timeOf(occurrence.moment)}`,
      occurrence.content,
    ]),
  );
  const seen = new Set<string>();
  return timelineOf(store, sessionId).flatMap(({ at, record }) => {
    const again = seen.has(record.id);
    seen.add(record.id);
    return isShown(record) ? entryOf(at, { ...record, ...contents.get(`${record.id} ${at}`) }, again) : [];
  });
}

function entryOf(at: string, record: ShownRecord, again: boolean): TimelineEntry {
  const aside = isAside(record);
  const card = cardOf(record, aside ? undefined : '');
  if (record.kind === 'observation') {
    if (record.type === 'discovery') return { type: 'reads', at, cards: [card] };
    const { detail, files, command } = record;
    return { type: 'record', at, card, text: detail, cut: false, files, command, aside, again };
  }
  const text = 'text' in record ? record.text : '';
  return { type: 'record', at, card, text: clip(text, TEXT_LENGTH), cut: text.length > TEXT_LENGTH, files: [], aside };
}

function isAside(record: ShownRecord): boolean {
  if (record.kind === 'response') return record.origin === 'mid_turn' && record.verdict === 'skip';
  return record.kind === 'observation' && record.slip === true;
}

function planEntries(store: Store, sessionId: string): TimelineEntry[] {
  const steps = planSteps(store, sessionId);
  const stride = Math.ceil(steps.length / MOST_LOOKS_AT_PLAN);
  const entries: TimelineEntry[] = [];
  let before = new Map<string, PlanItem['status']>();
  for (const [index, { moment }] of steps.entries()) {
    if ((steps.length - 1 - index) % stride !== 0) continue;
    const plan = foldPlan(steps.slice(0, index + 1).flatMap((step) => step.plan ?? []));
    const changed = plan.filter(({ item, status }) => before.get(item) !== status);
    const done = plan.filter(({ status }) => status === 'completed').length;
    if (changed.length > 0) entries.push({ type: 'plan', at: timeOf(moment), changed, done, total: plan.length });
    before = new Map(plan.map(({ item, status }) => [item, status]));
  }
  return entries;
}

/** A run of reads, or of changes to the plan, is one entry. */
function withRunsJoined(entries: TimelineEntry[]): TimelineEntry[] {
  const joined: TimelineEntry[] = [];
  for (const entry of entries) {
    const last = joined.at(-1);
    if (entry.type === 'reads' && last?.type === 'reads') {
      last.cards.push(...entry.cards);
    } else if (entry.type === 'plan' && last?.type === 'plan') {
      const latest = new Map([...last.changed, ...entry.changed].map((step) => [step.item, step]));
      joined[joined.length - 1] = { ...entry, changed: [...latest.values()] };
    } else {
      joined.push(entry);
    }
  }
  return joined;
}
