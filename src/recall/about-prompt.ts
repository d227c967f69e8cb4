/** Which memories are clearly about a prompt. Silence beats a wrong memory. */

import { Shelf } from '../store/search-shelf.ts';
import { type Searchable, searchTextOf } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { type Agreement, agreementWith, clarityOf, eagernessOf, worthAmong } from './clarity.ts';
import { decisionText, failureText, labelOf } from './describe.ts';
import { type Match, matcherFor, type Worth } from './matches.ts';
import { failurePastedIn } from './pasted-error.ts';
import { type QueryWord, totalWorth, wordsOf } from './query.ts';
import { quote } from './quote.ts';
import { rank, rarestOf } from './rank.ts';
import type { Entry, RecallRequest } from './request.ts';
import { recordAt } from './shortlist.ts';
import { excerptOf } from './snippet.ts';
import { isDecision, newerFirst } from './superseded.ts';

/** The clarity at which it is worth speaking, and that which suffices for a second and third memory. */
const CLEAR = 0.47;
const CLEAR_ENOUGH = 0.37;
const SHARE_OF_BEST = 0.6;
const WORTH_READING = 0.26;
const CANDIDATES_SEEN = 16;
const CANDIDATES_READ = 8;
const MOST_RECALLED = 3;
const LONGEST_REQUEST = 400;

interface Judged extends Agreement {
  record: Searchable;
  clarity: number;
}

export function forPrompt(
  store: Store,
  { project }: RecallRequest,
  prompt: string,
  isNews: (record: Searchable) => boolean,
  answeredPrompt: (record: Searchable) => boolean,
): Entry[] {
  const pasted = failurePastedIn(store, project, prompt);
  if (pasted?.kind === 'observation') {
    const says = `${labelOf(pasted)} ${failureText(pasted)}`;
    return isNews(pasted) ? [{ record: pasted, section: '', says, why: 'its error is in the prompt' }] : [];
  }

  const request = requestIn(prompt);
  const words = wordsOf(request);
  const eagerness = eagernessOf(request);
  if (words.filter(({ everyday }) => !everyday).length < (eagerness > 1 ? 1 : 2)) return [];
  const lessons = new Shelf(store, project, 'lessons');
  const worthOf = worthAmong(lessons, words);
  const judged = judge(store, lessons, words, worthOf, eagerness);
  const [best] = judged;
  // The same topic again brings silence, and not the next best memories.
  if (!best || best.clarity < CLEAR || answeredPrompt(best.record)) return [];

  const chosen = judged.filter(({ clarity }) => clarity >= Math.max(CLEAR_ENOUGH, SHARE_OF_BEST * best.clarity));
  return newerFirst(store, spread(chosen).slice(0, MOST_RECALLED), () => true)
    .filter(({ record }) => isNews(record))
    .map(({ record, matches = [], words: shared, supersededBy }) => ({
      record,
      supersededBy,
      section: '',
      says: `${labelOf(record)} ${gistOf(record, matches, worthOf)}`,
      why: shared ? `it shares: ${shared.join(', ')}` : 'it replaces a memory that matches',
    }));
}

/** A long prompt is mostly pasted material. What the user wants is in their questions, or else at its start. */
function requestIn(prompt: string): string {
  if (prompt.length <= LONGEST_REQUEST) return prompt.trim();
  const [start, end] = [prompt.slice(0, LONGEST_REQUEST), prompt.slice(LONGEST_REQUEST).slice(-LONGEST_REQUEST)];
  const questions = `${start}\n${end}`.split(/(?<=[.!?])\s+|\n|(?<=[。？])/).filter((one) => /[?？]$/.test(one));
  return (questions.join(' ') || start).slice(0, LONGEST_REQUEST).trim();
}

/** The clearest first. */
function judge(store: Store, lessons: Shelf, words: QueryWord[], worthOf: Worth, eagerness: number): Judged[] {
  const total = totalWorth(words, worthOf);
  const telling = words.filter(({ everyday }) => !everyday);
  const rarest = rarestOf(telling, lessons);
  const matcher = matcherFor(words);
  const judged: Judged[] = [];
  let seen = 0;
  for (const { seq } of rank(lessons, rarest)) {
    if (++seen > CANDIDATES_SEEN || judged.length >= CANDIDATES_READ) break;
    // Reading a record is the costly part, and the index can tell that most lack too many of the words.
    const possible = words.filter((word) => !rarest.includes(word) || lessons.holds(seq, word.terms));
    const record = clarityOf(totalWorth(possible, worthOf), total, eagerness) >= WORTH_READING && recordAt(store, seq);
    if (!record) continue;
    const agreement = agreementWith(record, matcher, worthOf);
    // One word in common is chance, unless it is all that a question asks about and is the memory's very subject.
    const suffices = agreement.words.length > 1 || (telling.length === 1 && agreement.inSubject > 0);
    judged.push({ ...agreement, record, clarity: suffices ? clarityOf(agreement.worth, total, eagerness) : 0 });
  }
  return judged.sort((a, b) => b.clarity - a.clarity);
}

/** One session's answers tend to repeat each other, so each session's best comes before any second. */
function spread(judged: Judged[]): Judged[] {
  const firsts = judged.filter(
    ({ record }, index) => judged.findIndex((one) => one.record.session_id === record.session_id) === index,
  );
  const said = new Set<string>();
  return [...new Set([...firsts, ...judged])].filter(({ record }) => {
    const { heading, body } = searchTextOf(record);
    return said.size < said.add(heading + body).size;
  });
}

function gistOf(record: Searchable, matches: Match[], worthOf: Worth): string {
  if (isDecision(record)) return decisionText(record);
  if (record.kind === 'observation') return failureText(record);
  const { heading, body } = searchTextOf(record);
  const excerpt = quote(excerptOf(body, matches, 250, worthOf), 270);
  return heading ? `${quote(heading, 70)}: ${excerpt}` : excerpt;
}
