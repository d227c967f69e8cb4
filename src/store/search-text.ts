/** What of a record is searched, and how much it is likely to matter. */

import type { MemoryRecord, ObservationRecord } from '../memory/records.ts';
import { composed } from './search-terms.ts';

/** A category's place in this list is part of the index's layout. */
export const CATEGORIES = [
  'saved',
  'response',
  'prompt',
  'note',
  'session',
  'decision',
  'failed_attempt',
  'bugfix',
  'feature',
  'refactor',
  'vr_check',
  'discovery',
  'file_change',
] as const;

export type Category = (typeof CATEGORIES)[number];
export type Searchable = Exclude<MemoryRecord, { kind: 'forgotten' }>;

interface SearchText {
  /** Words about the record: its title and files. */
  heading: string;
  /** What a snippet is taken from. */
  body: string;
}

/** A response shorter than this, and not worth saving, is too slight to volunteer. */
const SHORTEST_LESSON = 300;

export function categoryOf(record: Searchable): Category {
  if (record.kind === 'observation') return record.type;
  return record.kind === 'response' && record.verdict === 'save' ? 'saved' : record.kind;
}

/** Lessons are what may be recalled for a prompt. They have posting lists of their own, which keeps that hook fast. */
export function isLesson(record: Searchable): boolean {
  switch (record.kind) {
    case 'note':
      return true;
    case 'response':
      return record.verdict === 'save' || record.text.length >= SHORTEST_LESSON;
    case 'observation':
      return record.type === 'decision' || (Boolean(record.fix) && !record.slip);
    default:
      return false;
  }
}

export function searchTextOf(record: Searchable): SearchText {
  const { heading, body } = partsOf(record);
  return { heading: composed(heading), body: composed(body) };
}

function partsOf(record: Searchable): SearchText {
  switch (record.kind) {
    case 'prompt':
    case 'note':
      return { heading: '', body: record.text };
    case 'response':
      return { heading: record.verdict === 'save' ? record.title : '', body: record.text };
    case 'session':
      return { heading: record.branch ?? '', body: lines([record.goal, ...record.plan.map(({ item }) => item)]) };
    case 'observation':
      return { heading: lines([record.title, ...record.files]), body: observationBody(record) };
  }
}

function observationBody({ detail, choice, reason, command, fix }: ObservationRecord): string {
  const more = [choice, reason, command, fix?.summary, fix?.command];
  return lines([detail, ...more.filter((text) => text && !detail.includes(text))]);
}

function lines(texts: (string | null | undefined)[]): string {
  return texts.filter(Boolean).join('\n');
}
