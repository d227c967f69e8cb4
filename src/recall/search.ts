import { Shelf } from '../store/search-shelf.ts';
import { type Category, type Searchable, searchTextOf } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { sessionsAround } from './dates.ts';
import { categoriesOf, type Filters, newestPassing, passes, requiredTermsOf } from './filters.ts';
import { matcherFor } from './matches.ts';
import { fewest, phrasesOf, type QueryWord, wordsOf } from './query.ts';
import { rank } from './rank.ts';
import { rarity } from './scores.ts';
import { type Found, reread, shortlist } from './shortlist.ts';
import { excerptOf, highlighted, type Snippet } from './snippet.ts';
import { completed, corrected } from './spelling.ts';
import { newerFirst } from './superseded.ts';

interface SearchQuery extends Omit<Filters, 'phrases'> {
  text: string;
  limit: number;
  /** Whether the last word may be unfinished. */
  prefix?: boolean;
  /** What "yesterday" in the text is counted from. */
  now?: Date;
}

export type Hit = Searchable & Snippet & { superseded_by?: string };

const MOST_WORDS = 40;
const SNIPPET_WIDTH = 220;
/** How many of the best are read again for the order of their words. */
const REREAD = 20;

/** Best first. With no text, the newest records that pass the filters. Throws a `UserError` for an unknown type. */
export function search(store: Store, query: SearchQuery): Hit[] {
  const categories = categoriesOf(query.type);
  const shelf = new Shelf(store, query.project, 'everything');
  const words = wordsFor(shelf, query);
  const worths = new Map(words.map((word) => [word, worthIn(shelf, word)]));
  const worthOf = (word: QueryWord): number => worths.get(word) ?? 0;
  const matcher = matcherFor(words);

  const found: Found[] = query.text.trim()
    ? find(store, shelf, words, query, categories)
    : newestPassing(store, query, query.limit).map((record) => ({ record, score: 0 }));
  const best = [...reread(found.slice(0, REREAD), words, matcher, worthOf), ...found.slice(REREAD)];
  return newerFirst(store, best.slice(0, query.limit), (record) => passes(record, query))
    .slice(0, query.limit)
    .map(({ record, matches, supersededBy }) => {
      const { heading: whole, body } = searchTextOf(record);
      const heading = withoutRepeats(whole);
      const inBody = matches ?? matcher(body);
      const snippet =
        body && (inBody.length > 0 || words.length === 0 || !heading)
          ? excerptOf(body, inBody, SNIPPET_WIDTH, worthOf)
          : excerptOf(heading, matcher(heading), SNIPPET_WIDTH, worthOf);
      return { ...record, ...highlighted(snippet, matcher), ...(supersededBy && { superseded_by: supersededBy }) };
    });
}

/** A heading is a title and its files, which the title may name already. */
function withoutRepeats(heading: string): string {
  const [title = '', ...files] = heading.split('\n');
  return [title, ...files.filter((file) => !title.includes(file))].join('\n');
}

function wordsFor(shelf: Shelf, { text, prefix }: SearchQuery): QueryWord[] {
  const words = fewest(wordsOf(text), MOST_WORDS);
  const last = prefix && !/[\s"?]$/.test(text) ? words.at(-1) : undefined;
  const typing = last && last.word.length > 1 ? completed(shelf, last) : undefined;
  if (!typing?.terms.some((term) => shelf.has(term))) return corrected(shelf, words);
  return [...corrected(shelf, words.slice(0, -1)), typing];
}

function worthIn(shelf: Shelf, { terms, weight }: QueryWord): number {
  const frequency = shelf.frequencyOf(terms);
  return frequency === 0 ? 0 : weight * rarity(frequency, shelf.records);
}

function find(
  store: Store,
  shelf: Shelf,
  words: QueryWord[],
  query: SearchQuery,
  categories: readonly Category[],
): Found[] {
  const favoured = sessionsAround(query.text, query.now ?? new Date(), () => shelf.sessionSpans());
  const attempt = (phrases: string[]): Found[] => {
    const filters = { ...query, phrases };
    const candidates = rank(shelf, words, {
      categories,
      favoured,
      since: query.since,
      required: requiredTermsOf(filters),
    });
    return shortlist(store, candidates, filters, Math.max(query.limit, REREAD));
  };
  const phrases = phrasesOf(query.text);
  const found = attempt(phrases);
  // A pasted error has quotes too, and a question may misquote. Only a query that is all phrases insists on them.
  const hasMore =
    phrases.length > 0 && /[^\s"“”„]/.test(phrases.reduce((rest, one) => rest.replace(one, ''), query.text));
  return found.length === 0 && hasMore ? attempt([]) : found;
}
