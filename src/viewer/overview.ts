import { EDIT_PURPOSES } from '../memory/records.ts';
import { DAY_MS } from '../memory/time.ts';
import { recallLog } from '../recall/log.ts';
import {
  beginningOf,
  countBySpan,
  countFailures,
  occurrencesBySpan,
  recurringFailures,
  type Span,
} from '../store/activity.ts';
import { countRecords, listRecords, projectsIn } from '../store/browse.ts';
import type { Store } from '../store/store.ts';
import { cardOf, recallOf } from './cards.ts';
import { listingOf } from './lists.ts';
import type { Overview } from './shapes.ts';

const FEWEST_DAYS = 14;
const MOST_DAYS = 90;
const ROWS = 5;
const RECALLS_SHOWN = 50;

export function overviewOf(store: Store, project: string | null, now: Date): Overview {
  const projects = projectsIn(store, project);
  const [newest] = listRecords(store, { project, limit: 1 });
  const spans = daysToChart(beginningOf(store, projects), newest?.created_at, now);
  return {
    counts: { ...countRecords(store, project), ...countFailures(store, projects) },
    days: spans.map(([from]) => from),
    activity: {
      prompts: countBySpan(store, projects, { kind: 'prompt', types: [null] }, spans),
      edits: countBySpan(store, projects, { kind: 'observation', types: EDIT_PURPOSES }, spans),
      checks: countBySpan(store, projects, { kind: 'observation', types: ['vr_check'] }, spans),
      answers: countBySpan(store, projects, { kind: 'response', types: ['save'] }, spans),
    },
    recurring: recurringFailures(store, projects, spans[0]?.[0] ?? '', ROWS).map((failure) => ({
      card: cardOf(failure),
      byDay: occurrencesBySpan(store, { project: failure.project, fingerprint: failure.fingerprint ?? '' }, spans),
    })),
    answers: listingOf(store, 'answers/saved', { project, limit: ROWS }).cards,
    recalls: recallLog(store, { project, limit: RECALLS_SHOWN }).map((logged) => recallOf(store, logged)),
  };
}

/** Local days up to today or, so that a project left alone still has a chart, up to when it was last worked on. */
function daysToChart(first: string | null, last: string | undefined, now: Date): Span[] {
  const isAtRest = last !== undefined && +now - Date.parse(last) > (FEWEST_DAYS / 2) * DAY_MS;
  const end = isAtRest ? new Date(last) : now;
  const lived = first === null ? 0 : Math.ceil((+end - Date.parse(first)) / DAY_MS) + 1;
  const length = Math.min(MOST_DAYS, Math.max(FEWEST_DAYS, lived));
  const midnight = (day: number): string =>
    new Date(end.getFullYear(), end.getMonth(), end.getDate() - length + 1 + day).toISOString();
  return Array.from({ length }, (_, day) => [midnight(day), midnight(day + 1)]);
}
