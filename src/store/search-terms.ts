/** Cuts text into terms, in the same way for the index and for a query. */

import { compiled } from '../memory/patterns.ts';
import { stem } from './search-stem.ts';

export interface Token {
  /** What the index holds. */
  term: string;
  /** In lower case and without accents, but not stemmed. */
  word: string;
  /** A `compound` such as `parseArgs` also yields each `part`. A `gram` is a few characters of unspaced script. */
  role: 'word' | 'compound' | 'part' | 'gram';
  /** Offsets in the chunk. */
  start: number;
  end: number;
}

/**
 * A first, coarse cut. Unicode property classes take a millisecond to compile, so they are kept for the chunks that
 * need them. Left out here are general punctuation, symbols and the emoji planes' halves.
 */
export const CHUNK: RegExp =
  /[\w\u00c0-\u1fff\u2c00-\ud7ff\ud840-\ud8bf\uf900-\ufdff\ufe70-\uffef][\w.+#\u00c0-\u1fff\u2c00-\ud7ff\ud840-\ud8bf\udc00-\udfff\uf900-\ufdff\ufe70-\uffef-]{0,255}/g;

const ASCII_WORD = /v?\d+(?:\.\d+)+|[a-z\d]+(?:[-_]+[a-z\d]+)*(?:\+\+|#(?!\w))?/gi;
const PART = /[A-Z]+(?![a-z])\d*|[A-Z]?[^A-Z_+#-]+/g;

/** Scripts without spaces (or, in Korean, with endings joined on) are indexed as every run of one or two units. */
const IDEOGRAPHS =
  '\\u3005\\u3041-\\u3096\\u30a1-\\u30fa\\u30fc\\u3400-\\u9fff\\uac00-\\ud7a3\\uf900-\\ufaff\\u{20000}-\\u{3ffff}';
const SOUTHEAST_ASIAN = '\\u0e01-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff';

const LONGEST_TERM = 48;
const CACHE_SIZE = 40_000;
/** Most chunks of an import have been seen before. */
const termsByChunk = new Map<string, string[]>();
let unicodeRun: RegExp | undefined;

/**
 * Joins the Korean letters and Japanese voicing marks that macOS takes apart. Normalising a whole text would do that
 * too, but takes quadratic time on a flood of accents.
 */
export function composed(text: string): string {
  return text.replace(/[\u1100-\u1112][\u1161-\u11ff]{1,2}|[\u3041-\u30ff](?:\u3099|\u309a)/g, (run) =>
    run.normalize(),
  );
}

export function tokensOf(chunk: string): Token[] {
  return /[^ -~]/.test(chunk) ? unicodeTokens(chunk) : asciiTokens(chunk, 0);
}

/** How often each term occurs in a `composed` text. */
export function countTerms(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  for (const chunk of text.match(CHUNK) ?? []) {
    for (const term of termsByChunk.get(chunk) ?? cachedTermsOf(chunk)) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

function cachedTermsOf(chunk: string): string[] {
  const terms = tokensOf(chunk).map(({ term }) => term);
  if (termsByChunk.size >= CACHE_SIZE) termsByChunk.clear();
  if (chunk.length <= LONGEST_TERM) termsByChunk.set(chunk, terms);
  return terms;
}

function asciiTokens(text: string, offset: number): Token[] {
  if (/^[A-Z]?[a-z]+$/.test(text)) return [token(text, 'word', offset, offset + text.length)];
  const tokens: Token[] = [];
  for (const { 0: word, index } of text.matchAll(compiled(ASCII_WORD))) {
    const [start, end] = [offset + index, offset + index + word.length];
    const whole = word.includes('.') ? word.replace(/^v/i, '') : word.replace(/[-_]/g, '');
    // An acronym's plural, as in `URLs`, is not two parts.
    const singular = whole.replace(/^([A-Z]{2,})s$/, '$1');
    const parts = singular !== whole || word.includes('.') ? [] : [...word.matchAll(compiled(PART))];
    const isCompound = parts.length > 1 || /[+#]$/.test(word);
    tokens.push(token(singular, isCompound ? 'compound' : 'word', start, end));
    if (!isCompound) continue;
    for (const { 0: part, index: at } of parts) tokens.push(token(part, 'part', start + at, start + at + part.length));
  }
  return tokens;
}

function unicodeTokens(chunk: string): Token[] {
  const unspaced = `${IDEOGRAPHS}${SOUTHEAST_ASIAN}`;
  unicodeRun ??= new RegExp(
    `([${IDEOGRAPHS}]+)|([${SOUTHEAST_ASIAN}]+)|((?:(?![${unspaced}])[\\p{L}\\p{M}\\p{N}])+)`,
    'gu',
  );
  const tokens: Token[] = [];
  // Beside unspaced script, an identifier is still cut as it would be between spaces.
  const rest = chunk.replace(
    /(?<![!-~\u00c0-\u058f\u1e00-\u1fff])[!-~]+(?![!-~\u00c0-\u058f\u1e00-\u1fff])/g,
    (run, at) => {
      tokens.push(...asciiTokens(run, at));
      return ' '.repeat(run.length);
    },
  );
  for (const { 0: run, 1: ideographs, 3: word, index } of rest.matchAll(unicodeRun)) {
    if (word) tokens.push(token(withoutAccents(word), 'word', index, index + run.length));
    // A Thai letter says much less than an ideograph, so there a unit is a letter with its marks.
    else tokens.push(...grams(ideographs ? [...run] : (run.match(/.\p{M}*/gu) ?? []), index));
  }
  return tokens.filter(({ term }) => term !== '').sort((a, b) => a.start - b.start);
}

function grams(units: string[], offset: number): Token[] {
  let start = offset;
  return units.flatMap((unit, index) => {
    const at = start;
    start += unit.length;
    const next = units[index + 1];
    return (next ? [unit, unit + next] : [unit]).map((term) => ({
      term,
      word: term,
      role: 'gram',
      start: at,
      end: at + term.length,
    }));
  });
}

const UNMARKED: Record<string, string> = { ß: 'ss', ø: 'o', ł: 'l', đ: 'd', ı: 'i', æ: 'ae', œ: 'oe', ς: 'σ' };

function withoutAccents(word: string): string {
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u0655]|[^a-z\d\u00c0-\uffff]/g, '')
    .replace(/[ßøłđıæœς]/g, (letter) => UNMARKED[letter] ?? letter);
}

function token(text: string, role: Token['role'], start: number, end: number): Token {
  const word = text.slice(0, LONGEST_TERM).toLowerCase().toWellFormed();
  return { term: stem(word), word, role, start, end };
}
