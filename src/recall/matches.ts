/** Where a query's words stand in a text. The index holds no positions, so this is done for the best records only. */

import { compiled } from '../memory/patterns.ts';
import { CHUNK, tokensOf } from '../store/search-terms.ts';
import type { QueryWord } from './query.ts';

export interface Match {
  word: QueryWord;
  start: number;
  end: number;
}

interface Passage {
  matches: Match[];
  /** The worth of the different words in it. */
  worth: number;
}

export type Matcher = (text: string) => Match[];
export type Worth = (word: QueryWord) => number;

const FOLDING_LETTER =
  '[\\u00c0-\\u0dff\\u0f00-\\u1fff\\u2c00-\\u2dff\\u3100-\\u31ff\\ua000-\\uabff\\ufb00-\\ufdff\\ufe70-\\ufefc\\uff10-\\uff19\\uff21-\\uffdc]';
const MOST_MATCHES = 600;
/** Room for an article and a preposition between two words that belong together. */
const WIDEST_GAP = 10;

export function matcherFor(words: QueryWord[]): Matcher {
  const byTerm = new Map(words.flatMap((word) => word.terms.map((term) => [term, word] as const)));
  const clue = clueTo(words);
  const known = new Map<string, Match[]>();
  const matchesIn = (chunk: string): Match[] => {
    let matches = known.get(chunk);
    if (!matches) {
      matches = tokensOf(chunk).flatMap(({ term, start, end }) => {
        const word = byTerm.get(term);
        return word ? { word, start, end } : [];
      });
      known.set(chunk, matches);
    }
    return matches;
  };

  return (text) => {
    const matches: Match[] = [];
    let done = 0;
    while (matches.length < MOST_MATCHES) {
      clue.lastIndex = done;
      const at = clue.exec(text)?.index;
      if (at === undefined) break;
      let from = at;
      while (from > done && text.charCodeAt(from - 1) > 32) from--;
      const chunk = chunkReaching(text, from, at);
      if (!chunk) break;
      for (const { word, start, end } of matchesIn(chunk[0])) {
        matches.push({ word, start: chunk.index + start, end: chunk.index + end });
      }
      done = chunk.index + chunk[0].length;
    }
    return matches;
  };
}

/** Finds the only chunks that are worth cutting up: those with a term's first letters, or with letters that fold. */
function clueTo(words: QueryWord[]): RegExp {
  const clues = words.flatMap(({ terms, role }) => {
    if (role === 'gram') return terms;
    // Stemming may have changed a term's last letter.
    const openings = terms.flatMap((term) => term.slice(0, term.length > 4 ? 4 : 3).match(/^[a-z\d]+/) ?? []);
    return openings.map((opening) => [...opening].join('[-_]?'));
  });
  return compiled(new RegExp([...new Set(clues), FOLDING_LETTER].join('|'), 'gi'));
}

function chunkReaching(text: string, from: number, at: number): RegExpExecArray | null {
  CHUNK.lastIndex = from;
  let chunk = CHUNK.exec(text);
  while (chunk && CHUNK.lastIndex <= at) chunk = CHUNK.exec(text);
  return chunk;
}

/** The stretch of at most `width` characters whose different words are worth most. The first wins a tie. */
export function bestPassage(matches: Match[], width: number, worthOf: Worth): Passage {
  const inside = new Map<QueryWord, number>();
  let best = { first: 0, last: -1, worth: 0 };
  let [first, worth] = [0, 0];
  const count = (word: QueryWord, step: 1 | -1): void => {
    const before = inside.get(word) ?? 0;
    inside.set(word, before + step);
    if (before === 0 || before + step === 0) worth += step * worthOf(word);
  };
  matches.forEach(({ word, end }, last) => {
    count(word, 1);
    while (first < last && end - (matches[first] as Match).start > width) count((matches[first++] as Match).word, -1);
    if (worth > best.worth + 1e-9) best = { first, last, worth };
  });
  return { matches: matches.slice(best.first, best.last + 1), worth: best.worth };
}

/** The worth of the words that follow one another in the text as they do in the query. */
export function worthInOrder(matches: Match[], worthOf: Worth): number {
  const pairs = new Map<QueryWord, number>();
  let previous: Match | undefined;
  for (const match of matches) {
    if (match.word.role === 'compound') continue;
    if (previous && match.word.place === previous.word.place + 1 && match.start - previous.end <= WIDEST_GAP) {
      pairs.set(match.word, (worthOf(previous.word) + worthOf(match.word)) / 2);
    }
    previous = match;
  }
  return [...pairs.values()].reduce((a, b) => a + b, 0);
}
