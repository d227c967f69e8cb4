import { compiled } from '../memory/patterns.ts';
import { Shelf } from '../store/search-shelf.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { fewest, type QueryWord, wordsOf } from './query.ts';
import { rank } from './rank.ts';
import { recordsOf } from './shortlist.ts';

const ERROR_LINE =
  /(?:[Ee]rror|Exception|[Ff]atal|panic)(?:\[\w+\]| TS\d+)?:|\b(?:FAIL|FAILED|ERR|ERROR)\b|: .{0,80}(?:not found|denied)/;
const READ_AT_EACH_END = 4000;
const LINES_USED = 4;
const CANDIDATES_READ = 3;

/**
 * The fixed failure whose error is in the prompt. A pasted log has too much else in it for any memory to share most of
 * its words, so here the question is the reverse: whether the prompt has all the words of the failure's cause.
 */
export function failurePastedIn(store: Store, project: string, prompt: string): Searchable | undefined {
  const ends = `${prompt.slice(0, READ_AT_EACH_END)}\n${prompt.slice(READ_AT_EACH_END).slice(-READ_AT_EACH_END)}`;
  const lines = ends.split('\n').filter((line) => compiled(ERROR_LINE).test(line));
  const pasted = causeIn(lines.slice(0, LINES_USED).join('\n'));
  if (pasted.length < 2) return undefined;

  const terms = new Set(pasted.flatMap((word) => word.terms));
  const candidates = rank(new Shelf(store, project, 'lessons'), fewest(pasted, 12), { categories: ['failed_attempt'] });
  return recordsOf(store, candidates, CANDIDATES_READ).find((record) => {
    const line =
      record.kind === 'observation' && record.detail.split('\n').find((one) => compiled(ERROR_LINE).test(one));
    const cause = causeIn(line || '');
    return cause.length >= 2 && cause.every(({ terms: [term = ''] }) => terms.has(term));
  });
}

/** Folders, ports, line numbers and durations differ from one time to the next. */
function causeIn(text: string): QueryWord[] {
  const words = wordsOf(text.replace(/(?<!\S)[^\s/]{0,40}\/\S*\//g, ' '));
  return words.filter(({ word, everyday }) => !everyday && !/^\d/.test(word));
}
