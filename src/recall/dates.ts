import * as chrono from 'chrono-node/en';
import { UserError } from '../memory/errors.ts';
import { compiled } from '../memory/patterns.ts';
import { DAY_MS } from '../memory/time.ts';
import type { SessionSpan } from '../store/search-shelf.ts';

const UNIT_DAYS: Record<string, number> = { h: 1 / 24, d: 1, w: 7, mo: 30, y: 365 };
/** People tell of a thing for some days after it happened, and misremember when it was. */
const TOLD_WITHIN_DAYS = 7;

const NAMES_A_DATE =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|march|april|(?<=\b(?:in|of|\d+\w*) )may|may(?= \d)|june|july|aug(?:ust)?|sept(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|yesterday|last (?:week|month|\w{3,6}day)|(?:days?|weeks?|months?) ago|\d{4}-\d\d-\d\d)\b/i;

/** The ISO time at which "last week", "3 days ago", "2w", "monday" or "2026-03-01" began, in the local time zone. */
export function parseSince(text: string, now: Date): string {
  const [, amount, unit] = /^(\d{1,4}) ?(h|d|w|mo|y)$/i.exec(text.trim()) ?? [];
  if (unit) return new Date(+now - Number(amount) * (UNIT_DAYS[unit.toLowerCase()] ?? 0) * DAY_MS).toISOString();

  const phrase = text
    .trim()
    .replace(/^\d{4}$/, '$&-01')
    .replace(/^\d{4}-\d\d$/, '$&-01')
    .replace(/^\d+ ?(?:minute|hour|day|week|month|year)s?$/i, '$& ago');
  const [found] = phrase.length <= 100 ? chrono.parse(phrase, now) : [];
  if (!found || found.text.length < phrase.replace(/^since /i, '').length) {
    throw new UserError(`"${text}" is not a date.`, 'Try "yesterday", "last week", "3 days ago" or 2026-03-01.');
  }
  const date = found.start.date();
  if (!found.start.isCertain('hour')) date.setHours(0, 0, 0, 0);
  // A weekday or a month by itself is the last one, though the next may be nearer.
  if (date > now && found.start.isCertain('weekday') && !found.start.isCertain('day')) date.setDate(date.getDate() - 7);
  else if (date > now && !found.start.isCertain('year')) date.setFullYear(date.getFullYear() - 1);
  return date.toISOString();
}

/** The slots of the sessions that took place when the question says, if it says. */
export function sessionsAround(text: string, now: Date, spans: () => SessionSpan[]): number[] {
  if (text.length > 500 || !compiled(NAMES_A_DATE).test(text)) return [];
  const found = chrono.parse(text, now).find((result) => compiled(NAMES_A_DATE).test(`in ${result.text}`));
  if (!found) return [];

  const { start, text: said } = found;
  const isMonth = /month/i.test(said) || !(start.isCertain('day') || start.isCertain('weekday') || /week/i.test(said));
  const daysBefore = /week/i.test(said) ? 5 : 1;
  const isWithin = ({ began, ended }: SessionSpan): boolean => {
    const date = start.date();
    const year = start.isCertain('year') ? date.getFullYear() : new Date(began).getFullYear();
    const from = new Date(year, date.getMonth(), isMonth ? 1 : date.getDate());
    const to = isMonth ? new Date(year, date.getMonth() + 1) : new Date(+from + DAY_MS);
    const daysAfter = /yesterday|days? ago/i.test(said) ? 0 : TOLD_WITHIN_DAYS;
    return Date.parse(ended) >= +from - daysBefore * DAY_MS && Date.parse(began) < +to + daysAfter * DAY_MS;
  };
  return spans().flatMap((span) => (isWithin(span) ? span.slot : []));
}
