/** Which memories are clearly about a prompt. Silence beats a wrong memory, so ranking first is not enough. */

import { Shelf } from '../store/search-shelf.ts';
import { type Searchable, searchTextOf } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { decisionText, failureText, labelOf } from './describe.ts';
import { bestPassage, type Match, matcherFor, type Worth, worthInOrder } from './matches.ts';
import { type QueryWord, wordsOf } from './query.ts';
import { quote } from './quote.ts';
import { rank } from './rank.ts';
import type { Entry, RecallRequest } from './request.ts';
import { recordAt } from './shortlist.ts';
import { excerptOf } from './snippet.ts';
import { isDecision, newerFirst } from './superseded.ts';

const MOST_WORDS = 24;
const CANDIDATES_READ = 6;
const MOST_RECALLED = 3;
const CLEAR = 0.36;

export function forPrompt(
  store: Store,
  { project }: RecallRequest,
  prompt: string,
  isNews: (record: Searchable) => boolean,
): Entry[] {
  const all = wordsOf(prompt, Number.POSITIVE_INFINITY);
  const words = wordsOf(prompt, MOST_WORDS);
  const telling = words.filter(({ everyday }) => !everyday);
  if (telling.length < 2) return [];
  const shelf = new Shelf(store, project, 'lessons');
  const worthOf: Worth = ({ terms, weight, everyday }) =>
    everyday
      ? 0.15 * weight
      : weight *
        Math.min(
          1,
          Math.log((shelf.records + 30) / (shelf.frequencyOf(terms[0] ?? '') + 0.5)) /
            Math.log((shelf.records + 30) / 1.5),
        );
  const total = (words.reduce((sum, word) => sum + worthOf(word), 0) * all.length) / words.length;
  const matcher = matcherFor(words);
  const judged: { record: Searchable; matches: Match[]; clarity: number }[] = [];
  for (const { seq } of rank(shelf, telling)) {
    const record = recordAt(store, seq);
    if (!record) continue;
    const { heading, body } = searchTextOf(record);
    const matches = matcher(`${body.normalize()}\n${heading}`);
    const shared = bestPassage(matches, Number.POSITIVE_INFINITY, worthOf).worth;
    const close = bestPassage(matches, 400, worthOf).worth;
    const clarity = ((shared + close) / 2 + 0.5 * worthInOrder(matches, worthOf)) / (total + 2);
    if (judged.push({ record, matches, clarity }) >= CANDIDATES_READ) break;
  }
  const clear = judged.filter(({ clarity }) => clarity >= CLEAR).sort((a, b) => b.clarity - a.clarity);
  return newerFirst(store, clear.slice(0, MOST_RECALLED), () => true)
    .filter(({ record }) => isNews(record))
    .map(({ record, matches = [], supersededBy }) => ({
      record,
      supersededBy,
      section: '',
      says: `${labelOf(record)} ${gistOf(record, matches, worthOf)}`,
      why: matches.length > 0 ? `it shares ${sharedWords(matches)}` : 'it replaces a memory that is about the prompt',
    }));
}

function gistOf(record: Searchable, matches: Match[], worthOf: Worth): string {
  if (isDecision(record)) return decisionText(record);
  if (record.kind === 'observation') return failureText(record);
  const { heading, body } = searchTextOf(record);
  const inBody = matches.filter(({ end }) => end <= body.length);
  const excerpt = quote(excerptOf(body.normalize(), inBody, 260, worthOf), 280);
  return heading ? `${quote(heading, 80)}: ${excerpt}` : excerpt;
}

function sharedWords(matches: Match[]): string {
  const words = new Set<QueryWord>(matches.map(({ word }) => word));
  return [...words]
    .flatMap(({ word, everyday }) => (everyday ? [] : word))
    .slice(0, 10)
    .join(', ');
}
