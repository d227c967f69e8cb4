/** How a memory is put to a model, the same unasked as through the MCP server. */

import { type Change, lastActive, type ObservationRecord } from '../memory/records.ts';
import { counted, oneLine } from '../memory/text.ts';
import type { Searchable } from '../store/search-text.ts';
import { quote } from './quote.ts';
import type { Staleness } from './staleness.ts';

const MINUTES_IN: [unit: string, minutes: number][] = [
  ['year', 525_600],
  ['month', 43_800],
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
];

function ageOf(at: string, now: string): string {
  const minutes = (Date.parse(now) - Date.parse(at)) / 60_000;
  const [unit, size] = MINUTES_IN.find(([, length]) => minutes >= length) ?? [];
  return unit && size ? `${counted(Math.floor(minutes / size), unit)} ago` : 'just now';
}

export function titleOf(record: Searchable): string {
  if (record.kind === 'session') return oneLine(record.goal ?? 'A session', 100);
  return 'title' in record ? record.title : oneLine(record.text.slice(0, 1000), 100);
}

export function labelOf(record: Searchable): string {
  if (record.kind === 'response') return record.verdict === 'save' ? 'saved answer' : 'answer';
  if (record.kind !== 'observation') return record.kind;
  if (record.type === 'failed_attempt') return `${record.status ?? 'open'} failure`;
  if (record.type === 'vr_check') return record.passed ? 'passing check' : 'failing check';
  return record.type.replace('_', ' ');
}

export interface Marks extends Partial<Staleness> {
  supersededBy?: string;
  /** What its age is counted from, if not from when it was last active. */
  at?: string;
}

/** `- [id] 3 days ago: …`, and then why it may no longer hold. */
export function lineOf(record: Searchable, says: string, now: string, marks: Marks = {}): string {
  const author = record.author ? `, from ${quote(record.author, 40)}` : '';
  const warnings = warningsOf(marks, (name) => quote(name, 80)).map((warning) => ` (${warning})`);
  return `- [${record.id}] ${ageOf(marks.at ?? lastActive(record), now)}${author}: ${says}${warnings.join('')}`;
}

/** In words, for a model or a person. */
export function warningsOf(marks: Marks, show: (name: string) => string = String): string[] {
  const { supersededBy, gone = [], changed = [], unmerged } = marks;
  const some = (files: string[]): string => listed(files, 2, show);
  return [
    supersededBy && `superseded by ${supersededBy}`,
    gone.length > 0 && `since deleted: ${some(gone)}`,
    changed.length > 0 && `since changed: ${some(changed)}`,
    unmerged && `from the unmerged branch ${show(unmerged)}`,
  ].filter((warning) => typeof warning === 'string');
}

export function decisionText({ title, choice, reason }: ObservationRecord): string {
  // A title is often the choice, cut short.
  const stated = choice?.startsWith(title.replace(/…$/, '')) ? choice : title;
  const chosen = choice && !stated.includes(choice) ? ` Chosen: ${quote(choice, 120)}` : '';
  return `${quote(stated, 180)}${chosen}${reason && !stated.includes(reason) ? ` Reason: ${quote(reason, 160)}` : ''}`;
}

function failureHeading({ title, command, recurrence }: ObservationRecord): string {
  const ran = command && !title.includes(command) ? ` from ${quote(command, 90)}` : '';
  return `${quote(title, 140)}${ran}${recurrence > 1 ? `, seen ${counted(recurrence, 'time')}` : ''}.`;
}

/** On one line, with its fix in short. */
export function failureText(record: ObservationRecord): string {
  const { fix, status } = record;
  if (!fix) return failureHeading(record);
  const fixed = fix.command ? '' : ` ${status === 'open' ? 'Fixed before' : 'Fixed'}: ${quote(fix.summary, 220)}`;
  const first = fix.command ? fix.changes.map(({ title, command }) => ` First: ${quote(command ?? title, 100)}`) : [];
  return `${failureHeading(record)}${fixed}${first.slice(-2).join('')}${fix.command ? ` What worked: ${quote(fix.command, 200)}` : ''}`;
}

/** The changes of the fix, and those that were tried in vain, each on a line of its own. */
export function failureInFull(record: ObservationRecord): string {
  const { fix, attempts = [] } = record;
  const changes = fix?.changes ?? [];
  return [
    `${failureHeading(record)}${fix ? '' : ' No fix is known.'}`,
    ...changes.slice(-4).map((change) => `Fixed by: ${changeText(change, changes.length > 2 ? 130 : 260)}`),
    ...(fix?.command ? [`What worked: ${quote(fix.command, 260)}`] : []),
    ...attempts.slice(-2).map((change) => `Did not work: ${changeText(change, 130)}`),
  ].join('\n  ');
}

/** Whether `failureInFull` tells more than `failureText`. */
export function hasDetails({ fix, attempts = [] }: ObservationRecord): boolean {
  return attempts.length > 0 || (fix?.changes.some(({ diff }) => diff) ?? false);
}

function changeText({ title, files: [file], diff, command }: Change, limit: number): string {
  const changed = diff?.match(/^[-+].*/gm)?.join(' ⏎ ');
  return changed ? `${quote(changed, limit)} in ${quote(file ?? title, 80)}` : quote(command ?? title, limit);
}

export function listed<Item>(items: Item[], most: number, show: (item: Item) => string): string {
  return items.slice(0, most).map(show).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
}
