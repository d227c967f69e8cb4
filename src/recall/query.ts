/** Any text is a query: there is no syntax to get wrong. Only double quotes mean something, and only in pairs. */

import { CHUNK, composed, type Token, tokensOf } from '../store/search-terms.ts';
import { isEverydayWord, isFunctionWord } from './common-words.ts';
import { termsMeaning } from './same-words.ts';

export interface QueryWord {
  /** As typed, in lower case. */
  word: string;
  /** The terms that count as this word: its own, and any corrections or completions. */
  terms: string[];
  /** 1 for a whole word. Less for a piece of one, so that a long identifier does not outvote the rest. */
  weight: number;
  everyday: boolean;
  role: Token['role'];
  /** Its place among the text's words, function words aside. */
  place: number;
}

/** A pasted log has far more words than a search needs. What it is about tends to stand first or last. */
const READ_AT_EACH_END = 3000;

export function wordsOf(text: string): QueryWord[] {
  const ends =
    text.length > 2 * READ_AT_EACH_END ? `${text.slice(0, READ_AT_EACH_END)}\n${text.slice(-READ_AT_EACH_END)}` : text;
  const all = composed(ends).split(/\s+/).flatMap(weighed);
  const meaningful = all.filter(({ word }) => !isFunctionWord(word));
  const words = new Map<string, QueryWord>();
  let place = 0;
  for (const { term, word, role, weight, everyday } of meaningful.length > 0 ? meaningful : all) {
    if (!words.has(term)) words.set(term, { word, terms: termsMeaning(word, term), weight, everyday, role, place });
    if (role !== 'compound') place++;
  }
  return [...words.values()];
}

/** An identifier, a path or an address is one thing that is said, however many words it has. */
function weighed(unspaced: string): (Token & Pick<QueryWord, 'weight' | 'everyday'>)[] {
  const chunks = (unspaced.match(CHUNK) ?? []).map(tokensOf);
  const pieces = chunks.flat().filter(({ role, word }) => role !== 'gram' && !isFunctionWord(word)).length;
  const weight = Math.min(1, 1.2 / Math.sqrt(pieces));
  return chunks.flatMap((tokens) =>
    tokens.flatMap((token, index) => {
      if (token.role !== 'gram') {
        // The parts of `GitHub` say no more than it does.
        const whole =
          token.role === 'part' ? tokens.findLast(({ role }, at) => at < index && role === 'compound') : token;
        const everyday = isEverydayWord(token.word) || (whole !== token && isEverydayWord(whole?.word ?? ''));
        return { ...token, everyday, weight: token.role === 'compound' ? 1 : weight };
      }
      // A single character counts only where no pair says more. Among particles it is often one itself.
      const pairs = [tokens[index - 1], tokens[index + 1]].filter(
        (pair) => pair && pair.start <= token.start && pair.end >= token.end,
      );
      if (pairs.some((pair) => pair && !isFunctionWord(pair.word))) return [];
      return { ...token, everyday: pairs.length > 0, weight: token.word < '\u3000' ? 0.35 : 0.6 };
    }),
  );
}

/** At most `limit` of them: the everyday words go first, then those from the middle. */
export function fewest(words: QueryWord[], limit: number): QueryWord[] {
  if (words.length <= limit) return words;
  const telling = words.filter(({ everyday }) => !everyday);
  if (telling.length <= limit) return telling.length > 0 ? telling : words.slice(0, limit);
  const fromEnd = Math.floor(limit / 3);
  return [...telling.slice(0, limit - fromEnd), ...telling.slice(-fromEnd)];
}

export function phrasesOf(text: string): string[] {
  const quoted = Array.from(
    text.slice(0, READ_AT_EACH_END).matchAll(/["“„]([^"“”„\n]{1,200})["”“]/g),
    ([, phrase]) => phrase as string,
  );
  return quoted.filter((phrase) => termsOf(phrase).length > 0).slice(0, 8);
}

/** The terms that any text which holds this one must have. */
export function termsOf(text: string): string[] {
  const tokens = (composed(text).match(CHUNK) ?? []).flatMap(tokensOf);
  return [...new Set(tokens.filter(({ role }) => role !== 'compound').map(({ term }) => term))];
}

/** Whether the words stand in the text in this order, whatever their case, accents and punctuation. */
export function holdsPhrase(text: string, phrase: string): boolean {
  return skeletonOf(text).includes(skeletonOf(phrase));
}

function skeletonOf(text: string): string {
  return text
    .replace(/[\u0080-\uffff]{1,64}/g, (run) => run.normalize('NFKD'))
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

export function totalWorth(words: QueryWord[], worthOf: (word: QueryWord) => number): number {
  return words.reduce((sum, word) => sum + worthOf(word), 0);
}
