/** Stand-ins for a word that the index does not have as typed: what it may be a typo of, or the start of. */

import type { Shelf } from '../store/search-shelf.ts';
import { stem } from '../store/search-stem.ts';
import type { QueryWord } from './query.ts';

/** One letter turns most shorter words into other words. */
const SHORTEST_CORRECTED = 5;
const LONGEST_CORRECTED = 24;
const MOST_CORRECTED = 3;
const MOST_COMPLETIONS = 40;
const MOST_TERMS_SEEN = 200;

const ALPHABETS = ['abcdefghijklmnopqrstuvwxyz', 'абвгдежзиклмнопрстуфхцчшщъыьэюя', 'αβγδεζηθικλμνξοπρστυφχψω'];

export function corrected(shelf: Shelf, words: QueryWord[]): QueryWord[] {
  const suspects = words.filter((word) => mayBeTypo(word) && shelf.frequencyOf(word.terms) === 0);
  // In a long question, a word that memory lacks is far more often a synonym than a typo.
  const trust = words.length <= 3 ? 1 : 0.5;
  return words.map((word) => {
    const terms = suspects.slice(0, MOST_CORRECTED).includes(word) ? present(shelf, editsOf(word.word)) : [];
    return terms.length > 0 ? { ...word, terms, weight: word.weight * trust } : word;
  });
}

function mayBeTypo({ word, role, everyday }: QueryWord): boolean {
  const fits = word.length >= SHORTEST_CORRECTED && word.length <= LONGEST_CORRECTED;
  return fits && role !== 'gram' && !everyday && !/\d/.test(word);
}

/** One letter dropped, added, changed or swapped with the next. The first is seldom the wrong one, and is not changed. */
function editsOf(word: string): string[] {
  const letters = [...(ALPHABETS.find((alphabet) => alphabet.includes(word.charAt(0))) ?? new Set(word))];
  const edits: string[] = [];
  for (let at = 0; at <= word.length; at++) {
    const [head, letter, tail] = [word.slice(0, at), word.charAt(at), word.slice(at + 1)];
    edits.push(head + tail.charAt(0) + letter + tail.slice(1));
    if (at === 0) continue;
    edits.push(head + tail);
    for (const other of letters) edits.push(head + other + tail, head + other + letter + tail);
  }
  return [...new Set(edits.map(stem))];
}

/** Walks the guesses and the index's terms side by side, so that one look-up rules out many guesses. */
function present(shelf: Shelf, guesses: string[]): string[] {
  const found: string[] = [];
  let next: string | undefined = '';
  for (const guess of guesses.sort()) {
    if (next < guess) next = shelf.termFrom(guess);
    if (next === undefined) break;
    if (next === guess && shelf.has(guess)) found.push(guess);
  }
  return found;
}

/** For a word that is still being typed. */
export function completed(shelf: Shelf, word: QueryWord): QueryWord {
  const terms = new Set(word.terms);
  let term = shelf.termFrom(word.word);
  for (let seen = 0; term?.startsWith(word.word) && seen < MOST_TERMS_SEEN && terms.size < MOST_COMPLETIONS; seen++) {
    if (shelf.has(term)) terms.add(term);
    term = shelf.termAfter(term);
  }
  // The typing may have gone past the stem and not yet to the end of the word, as in `migrati`.
  for (let cut = 1; cut <= 4 && word.word.length - cut >= 4 && ![...terms].some((one) => shelf.has(one)); cut++) {
    terms.add(word.word.slice(0, -cut));
  }
  return { ...word, terms: [...terms] };
}
