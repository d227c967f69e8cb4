/** How a memory is put to a model, the same unasked as through the MCP server. */

import type { Change, Fix, ObservationRecord } from '../memory/records.ts';
import { counted, oneLine } from '../memory/text.ts';
import type { Searchable } from '../store/search-text.ts';
import { lastActive } from './filters.ts';
import { quote } from './quote.ts';
import type { Staleness } from './staleness.ts';

const MINUTES_IN: [unit: string, minutes: number][] = [
  ['year', 525_600],
  ['month', 43_800],
  ['day', 1440],
  ['hour', 60],
  ['minute', 1],
];

export function ageOf(at: string, now: string): string {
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
}

/** `- [id] 3 days ago: …`, and then why it may no longer hold. */
export function lineOf(record: Searchable, says: string, now: string, marks: Marks = {}): string {
  const author = record.author ? `, from ${quote(record.author, 40)}` : '';
  const warnings = warningsOf(marks, (name) => quote(name, 80)).map((warning) => ` (${warning})`);
  return `- [${record.id}] ${ageOf(lastActive(record), now)}${author}: ${says}${warnings.join('')}`;
}

/** In words, for a model or a person. */
export function warningsOf(marks: Marks, show: (name: string) => string = String): string[] {
  const { supersededBy, gone = [], changed = [], unmerged } = marks;
  const some = (files: string[]): string =>
    files.slice(0, 2).map(show).join(', ') + (files.length > 2 ? ` and ${files.length - 2} more` : '');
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

export function failureText({ title, command, recurrence, status, fix }: ObservationRecord): string {
  const ran = command && !title.includes(command) ? ` from ${quote(command, 90)}` : '';
  const times = recurrence > 1 ? `, seen ${counted(recurrence, 'time')}` : '';
  return `${quote(title, 140)}${ran}${times}.${fix ? ` ${fixText(fix, status === 'open')}` : ''}`;
}

export function fixText({ summary, command, changes }: Fix, isBack: boolean): string {
  const fixed = changes.length > 0 || !command ? `${isBack ? 'Fixed before' : 'Fixed'}: ${quote(summary, 220)}` : '';
  const instead =
    command && !fixed.includes(quote(command, 200).slice(1, -1)) ? `What worked: ${quote(command, 200)}` : '';
  return `${fixed} ${instead}`.trim();
}

/** The changes of the fix, and those that were tried in vain, each on a line of its own. */
export function changesText({ fix, attempts = [] }: ObservationRecord): string {
  const made = (fix?.changes ?? []).filter(({ diff, command }) => diff || (command && !fix?.summary.includes(command)));
  return [
    ...made.slice(-2).map((change) => `\n  The fix: ${changeText(change, 240)}`),
    ...attempts.slice(-2).map((change) => `\n  Did not work: ${changeText(change, 130)}`),
  ].join('');
}

function changeText({ title, diff, command }: Change, limit: number): string {
  const changed = diff?.match(/^[-+].*/gm)?.join(' ⏎ ');
  return changed ? `${quote(title, 80)} ${quote(changed, limit)}` : quote(command ?? title, limit);
}
