/** From the index's candidates to records, in their final order. */

import { type Searchable, searchTextOf } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { type Filters, passes } from './filters.ts';
import { bestPassage, type Match, type Matcher, type Worth, worthInOrder } from './matches.ts';
import { type QueryWord, totalWorth } from './query.ts';
import type { Candidate } from './rank.ts';

export interface Found {
  record: Searchable;
  score: number;
  /** In its body, once it has been read. */
  matches?: Match[];
}

/** Each further hit from one session keeps this much of its score, so that a long session cannot crowd out the rest. */
const SAME_SESSION = 0.88;
const LEAST_KEPT = 0.5;
/** The index has a slip in using a tool as a failure like any other. */
const SLIP_WEIGHT = 0.5;
const ORDER_SHARE = 1;
const PASSAGE_SHARE = 0.5;
const PASSAGE_WIDTH = 300;

export function recordAt(store: Store, seq: number): Searchable | undefined {
  const row = store.get<{ body: string }>(`SELECT body FROM records WHERE seq = ? AND kind != 'forgotten'`, seq);
  return row && JSON.parse(row.body);
}

/** The records of the first few candidates. */
export function recordsOf(store: Store, candidates: Iterable<Candidate>, count: number): Searchable[] {
  const records: Searchable[] = [];
  for (const { seq } of candidates) {
    const record = recordAt(store, seq);
    if (record && records.push(record) >= count) break;
  }
  return records;
}

export function shortlist(store: Store, candidates: Iterable<Candidate>, filters: Filters, size: number): Found[] {
  const best: Found[] = [];
  const taken = new Map<number, number>();
  for (const { seq, session, score: alone } of candidates) {
    const toBeat = best[size - 1]?.score ?? 0;
    if (alone <= toBeat) break;
    const before = taken.get(session) ?? 0;
    const shared = alone * Math.max(LEAST_KEPT, SAME_SESSION ** before);
    const record = shared > toBeat && recordAt(store, seq);
    if (!record || !passes(record, filters)) continue;
    const score = record.kind === 'observation' && record.slip ? SLIP_WEIGHT * shared : shared;
    taken.set(session, before + 1);
    best.splice(best.findLastIndex((found) => found.score >= score) + 1, 0, { record, score });
  }
  return best.slice(0, size);
}

/** Favours the records in which the words stand close together, and in the query's order. */
export function reread(found: Found[], words: QueryWord[], matcher: Matcher, worthOf: Worth): Found[] {
  const total = totalWorth(words, worthOf) || 1;
  return found
    .map(({ record, score }) => {
      const matches = matcher(searchTextOf(record).body);
      const close = PASSAGE_SHARE * bestPassage(matches, PASSAGE_WIDTH, worthOf).worth;
      return { record, matches, score: score * (1 + (close + ORDER_SHARE * worthInOrder(matches, worthOf)) / total) };
    })
    .sort((a, b) => b.score - a.score);
}
