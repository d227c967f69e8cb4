/**
 * The one ranking behind search, unasked recall and the MCP server. A record's score is its own BM25 fused with that of
 * its whole session, since the words of a later question are often spread over a conversation. Every match is scored,
 * so a large store ranks exactly as a small one does.
 */

import { TAG } from '../store/search-layout.ts';
import type { Shelf } from '../store/search-shelf.ts';
import { CATEGORIES, type Category } from '../store/search-text.ts';
import type { QueryWord } from './query.ts';
import { Scores } from './scores.ts';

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

const LASTING: (Category | undefined)[] = ['session', 'failed_attempt'];

export interface Candidate {
  seq: number;
  /** Its session's slot. */
  session: number;
  score: number;
}

interface RankOptions {
  categories?: readonly Category[];
  /** Terms that a candidate must have, all of them. */
  required?: string[];
  /** The slots of the sessions in a period that was asked about. */
  favoured?: number[];
  /** Leaves out the sessions that had ended by this time, apart from what can be active after its session. */
  since?: string;
}

/** Fused scores are reckoned in this many steps for the best record's own score. */
const STEPS = 64;
const MATCHES_RANKED = 1000;
const NONE = -1;

/** Best first. Sorting every match to show ten would be most of the work, so they are sorted only as they are taken. */
export function* rank(shelf: Shelf, words: QueryWord[], options: RankOptions = {}): Generator<Candidate> {
  const { categories = CATEGORIES, required = [], favoured = [], since } = options;
  const weights = CATEGORIES.map((category) => (categories.includes(category) ? WEIGHTS[category] : 0));
  const { matches, seqs, tags, bySeq, bySession, best, bestSession } = new Scores(shelf, words, weights);
  if (matches === 0) return;
  const context = new Int32Array(bySession.map((score) => (best * SESSION_SHARE * score) / bestSession));
  for (const slot of favoured) if (slot < context.length) (context[slot] as number) += best * PERIOD_BONUS;

  const recent = since && new Set(shelf.sessionSpans().flatMap(({ slot, ended }) => (ended >= since ? slot : [])));
  const held = countHeld(shelf, required);
  const { firsts, nexts } = intoSteps(seqs.subarray(0, matches), tags, bySeq, context, Math.ceil(best / STEPS));
  for (const first of firsts.reverse()) {
    const step: Candidate[] = [];
    for (let index = first; index !== NONE; index = nexts[index] as number) {
      const seq = seqs[index] as number;
      if (held && held[seq] !== required.length) continue;
      const tag = tags[index] as number;
      const session = tag >> TAG.sessionShift;
      if (recent && !recent.has(session) && !LASTING.includes(CATEGORIES[(tag >> TAG.categoryShift) & TAG.fourBits]))
        continue;
      step.push({ seq, session, score: ((bySeq[seq] as number) + (context[session] as number)) / best });
    }
    yield* step.sort((a, b) => b.score - a.score || b.seq - a.seq);
  }
}

/** Links the matches into one list for each step of the fused score. `scores.ts` says why it is written so plainly. */
function intoSteps(
  seqs: Int32Array,
  tags: Int32Array,
  own: Int32Array,
  context: Int32Array,
  stepSize: number,
): { firsts: Int32Array; nexts: Int32Array } {
  const firsts = new Int32Array(Math.ceil(STEPS * (1 + SESSION_SHARE + PERIOD_BONUS)) + 1).fill(NONE);
  const nexts = new Int32Array(seqs.length);
  const { sessionShift } = TAG;
  for (let index = 0; index < seqs.length; index++) {
    const fused = (own[seqs[index] as number] as number) + (context[(tags[index] as number) >> sessionShift] as number);
    const step = (fused - (fused % stepSize)) / stepSize;
    nexts[index] = firsts[step] as number;
    firsts[step] = index;
  }
  return { firsts, nexts };
}

/** By seq, how many of the terms a record has. */
function countHeld(shelf: Shelf, terms: string[]): Uint8Array | undefined {
  if (terms.length === 0) return undefined;
  const held = new Uint8Array(shelf.seqLimit);
  for (const { seqs } of terms.flatMap((term) => shelf.postingsOf(term))) {
    for (const seq of seqs) held[seq] = (held[seq] ?? 0) + 1;
  }
  return held;
}

/** Where the candidates will be read and judged on all the words, a large store's rarer ones can choose them. */
export function rarestOf(words: QueryWord[], shelf: Shelf): QueryWord[] {
  let matches = 0;
  return words
    .map((word) => ({ word, frequency: shelf.frequencyOf(word.terms) }))
    .sort((a, b) => a.frequency - b.frequency)
    .flatMap(({ word, frequency }) => {
      const fits = matches === 0 || matches + frequency <= MATCHES_RANKED;
      matches += frequency;
      return fits ? word : [];
    });
}
