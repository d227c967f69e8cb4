/**
 * BM25 for every matching record, and for every session taken as one text.
 *
 * A hook or a command ends before V8 has optimised much, and its interpreter allocates for each fraction. So the loop
 * over matches stands alone, calls nothing, and keeps to small integers, which makes it several times as fast.
 */

import { LENGTHS, TAG } from '../store/search-layout.ts';
import type { Postings, Shelf } from '../store/search-shelf.ts';
import type { QueryWord } from './query.ts';

const SATURATION = 1;
const LENGTH_PENALTY = 0.5;
const EVERYDAY_WEIGHT = 0.6;
/** What scores, and weights of categories, are multiplied by to make them whole. */
const SCALE = 2 ** 12;
const WEIGHT_SCALE = 20;

export class Scores {
  /** How many records match. Their seqs and tags lie side by side. */
  matches = 0;
  readonly seqs: Int32Array;
  readonly tags: Int32Array;
  readonly bySeq: Int32Array;
  /** By slot. */
  readonly bySession: Float64Array;
  best = 0;
  bestSession = 0;
  readonly #shelf: Shelf;
  readonly #weights: number[];
  readonly #shares: number[];
  /** Which word last counted for a record, so that two forms of one word count once. */
  readonly #lastWord: Uint8Array;
  #word = 0;
  /** For the word being counted: how often it occurs in each session, and the slots of those that have it. */
  readonly #inSession: Int32Array;
  #sessions: number[] = [];

  /** `weights` has one for each category. */
  constructor(shelf: Shelf, words: QueryWord[], weights: readonly number[]) {
    this.#shelf = shelf;
    this.#weights = weights.map((one) => Math.round(one * WEIGHT_SCALE));
    // Towards its session, a match counts for less in routine work and for no more in a lesson.
    this.#shares = this.#weights.map((one) => Math.min(WEIGHT_SCALE, one));
    this.seqs = new Int32Array(Math.min(shelf.seqLimit, shelf.frequencyOf(words.flatMap(({ terms }) => terms))));
    this.tags = new Int32Array(this.seqs.length);
    this.bySeq = new Int32Array(shelf.seqLimit);
    this.#lastWord = new Uint8Array(shelf.seqLimit);
    this.bySession = new Float64Array(shelf.sessionLengths.length);
    this.#inSession = new Int32Array(shelf.sessionLengths.length);
    for (const word of words) this.#addWord(word);
  }

  #addWord({ terms, weight: ownWeight, everyday }: QueryWord): void {
    const shelf = this.#shelf;
    const weight = everyday ? EVERYDAY_WEIGHT * ownWeight : ownWeight;
    const worth = SCALE * weight * rarity(shelf.frequencyOf(terms), shelf.records);
    this.#word = (this.#word % 255) + 1;
    for (const postings of terms.flatMap((term) => shelf.postingsOf(term)).sort((a, b) => b.count - a.count)) {
      const gains = LENGTHS.map((length) =>
        Math.ceil(worth * saturated(postings.count, length, shelf.length / shelf.records)),
      );
      this.#addPostings(postings, gains);
    }
    this.#addSessions(weight * rarity(this.#sessions.length, shelf.sessions));
  }

  #addPostings({ count, seqs, tags }: Postings, gains: number[]): void {
    const { bySeq, seqs: matchedSeqs, tags: matchedTags } = this;
    const { sessionShift, categoryShift, fourBits } = TAG;
    const weights = this.#weights;
    const shares = this.#shares;
    const lastWord = this.#lastWord;
    const inSession = this.#inSession;
    const word = this.#word;
    let { best, matches } = this;
    for (let index = 0; index < seqs.length; index++) {
      const seq = seqs[index] as number;
      const tag = tags[index] as number;
      const category = (tag >> categoryShift) & fourBits;
      const last = lastWord[seq];
      // Undefined for a record that another process stored a moment ago.
      if (last === word || last === undefined || weights[category] === 0) continue;
      lastWord[seq] = word;
      if (last === 0) {
        matchedSeqs[matches] = seq;
        matchedTags[matches++] = tag;
      }
      const score = (bySeq[seq] as number) + (gains[tag & fourBits] as number) * (weights[category] as number);
      bySeq[seq] = score;
      if (score > best) best = score;
      const slot = tag >> sessionShift;
      const before = inSession[slot] as number;
      if (before === 0) this.#sessions.push(slot);
      inSession[slot] = before + count * (shares[category] as number);
    }
    this.best = best;
    this.matches = matches;
  }

  #addSessions(worth: number): void {
    const { sessionLengths, length, sessions } = this.#shelf;
    for (const slot of this.#sessions) {
      const count = (this.#inSession[slot] as number) / WEIGHT_SCALE;
      const score =
        (this.bySession[slot] as number) + worth * saturated(count, sessionLengths[slot] ?? 0, length / sessions);
      this.bySession[slot] = score;
      if (score > this.bestSession) this.bestSession = score;
    }
    this.#inSession.fill(0);
    this.#sessions = [];
  }
}

export function rarity(frequency: number, total: number): number {
  return Math.log(1 + (Math.max(0, total - frequency) + 0.5) / (frequency + 0.5));
}

function saturated(count: number, length: number, averageLength: number): number {
  return count / (count + SATURATION * (1 - LENGTH_PENALTY + (LENGTH_PENALTY * length) / averageLength));
}
