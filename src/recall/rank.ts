/**
 * The one ranking behind search, unasked recall and the MCP server. A record's score is its own BM25 fused with that of
 * its whole session, since the words of a later question are often spread over a conversation. Every match is scored,
 * so a large store ranks exactly as a small one does.
 */

import { categoryIn, LENGTHS, lengthClassIn, seqIn, sessionIn } from '../store/search-layout.ts';
import type { Shelf } from '../store/search-shelf.ts';
import { CATEGORIES, type Category } from '../store/search-text.ts';
import type { QueryWord } from './query.ts';

const SATURATION = 1;
const LENGTH_PENALTY = 0.5;
const EVERYDAY_WEIGHT = 0.6;
const SESSION_SHARE = 0.8;
/** For a session in the period that the question names. */
const PERIOD_BONUS = 0.9;

/** Saved answers, decisions and lessons lead. The record of routine work follows. */
const WEIGHTS: Record<Category, number> = {
  note: 1.4,
  saved: 1.3,
  decision: 1.3,
  failed_attempt: 1.1,
  response: 1,
  prompt: 0.9,
  session: 0.7,
  bugfix: 0.75,
  feature: 0.65,
  refactor: 0.6,
  vr_check: 0.5,
  file_change: 0.55,
  discovery: 0.5,
};

export interface Candidate {
  /** `search-layout.ts` reads it. */
  key: number;
  score: number;
}

export interface RankOptions {
  categories?: readonly Category[];
  /** Terms that a candidate must have, all of them. */
  required?: string[];
  /** The slots of the sessions in a period that was asked about. */
  favoured?: Set<number>;
}

interface Scores {
  keys: number[];
  bySeq: Float32Array;
  bySession: Float32Array;
}

/** Best first, and sorted only as far as they are taken. */
export function* rank(shelf: Shelf, words: QueryWord[], options: RankOptions = {}): Generator<Candidate> {
  const { categories = CATEGORIES, required = [], favoured } = options;
  const { keys: matched, bySeq, bySession } = score(shelf, words);
  const weights = CATEGORIES.map((category) => (categories.includes(category) ? WEIGHTS[category] : 0));
  const keys = required.reduce((kept, term) => having(shelf, kept, term), matched);

  let best = 0;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as number;
    const seq = seqIn(key);
    bySeq[seq] = (bySeq[seq] as number) * (weights[categoryIn(key)] as number);
    best = Math.max(best, bySeq[seq] as number);
  }
  const bestSession = bySession.reduce((a, b) => Math.max(a, b), 0);
  const fused = new Float64Array(keys.length);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as number;
    const [own, session] = [bySeq[seqIn(key)] as number, sessionIn(key)];
    if (own === 0) continue;
    const context = (SESSION_SHARE * (bySession[session] as number)) / bestSession;
    fused[index] = own / best + context + (favoured?.has(session) ? PERIOD_BONUS : 0);
  }
  yield* inBands(keys, fused);
}

function score(shelf: Shelf, words: QueryWord[]): Scores {
  const { records, sessions, length, sessionLengths, seqLimit } = shelf;
  const keys: number[] = [];
  const bySeq = new Float32Array(seqLimit);
  const bySession = new Float32Array(sessionLengths.length);
  const lastWord = new Uint8Array(seqLimit);
  const norms = LENGTHS.map((typical) => normOf(typical, length / records));
  const weights = CATEGORIES.map((category) => Math.min(1, WEIGHTS[category]));

  words.forEach(({ terms, weight: whole, everyday }, wordIndex) => {
    const weight = everyday ? EVERYDAY_WEIGHT * whole : whole;
    const lists = terms.flatMap((term) => shelf.postingsOf(term)).sort((a, b) => b.count - a.count);
    const worth = weight * rarity(shelf.frequencyOf(terms), records);
    const inSession = new Float32Array(bySession.length);
    for (const { count, keys: listed } of lists) {
      const gains = norms.map((norm) => (worth * count) / (count + norm));
      for (let index = 0; index < listed.length; index++) {
        const key = listed[index] as number;
        const seq = seqIn(key);
        const last = lastWord[seq];
        // Undefined for a record that another process stored a moment ago.
        if (last === undefined || last === wordIndex + 1) continue;
        if (last === 0) keys.push(key);
        lastWord[seq] = wordIndex + 1;
        (bySeq[seq] as number) += gains[lengthClassIn(key)] as number;
        (inSession[sessionIn(key)] as number) += count * (weights[categoryIn(key)] as number);
      }
    }

    const sessionWorth = weight * rarity(inSession.filter(Boolean).length, sessions);
    for (let slot = 0; slot < inSession.length; slot++) {
      const count = inSession[slot] as number;
      if (count === 0) continue;
      const norm = normOf(sessionLengths[slot] ?? 0, length / sessions);
      (bySession[slot] as number) += (sessionWorth * count) / (count + norm);
    }
  });
  return { keys, bySeq, bySession };
}

export function rarity(frequency: number, total: number): number {
  return Math.log(1 + (Math.max(0, total - frequency) + 0.5) / (frequency + 0.5));
}

function normOf(length: number, average: number): number {
  return SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / average);
}

function having(shelf: Shelf, keys: number[], term: string): number[] {
  const has = new Uint8Array(shelf.seqLimit);
  for (const list of shelf.postingsOf(term)) for (const key of list.keys) has[seqIn(key)] = 1;
  return keys.filter((key) => has[seqIn(key)]);
}

/** Sorting a hundred thousand matches to show ten would be most of the work, so each band is sorted when reached. */
function* inBands(keys: number[], scores: Float64Array): Generator<Candidate> {
  for (let ceiling = Number.POSITIVE_INFINITY, floor = 1.4; ceiling > 0; ceiling = floor, floor -= 0.2) {
    const band: Candidate[] = [];
    for (let index = 0; index < keys.length; index++) {
      const score = scores[index] as number;
      if (score > ceiling || score <= floor || score === 0) continue;
      band.push({ key: keys[index] as number, score });
    }
    yield* band.sort((a, b) => b.score - a.score || b.key - a.key);
  }
}
