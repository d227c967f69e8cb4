import { completeIndex, lastIndexed } from './search-index.ts';
import { readRowIds, SEPARATOR, SESSION_SLOTS, SHELVES, tailsOf } from './search-layout.ts';
import { projectNumberOf } from './search-rows.ts';
import type { Store } from './store.ts';

/** The records in which a term occurs about `count` times. Their seqs and tags lie side by side. */
export interface Postings {
  count: number;
  seqs: Int32Array;
  tags: Int32Array;
}

export interface SessionSpan {
  slot: number;
  began: string;
  ended: string;
}

interface List {
  token: string;
  size: number;
  digits: Uint8Array;
  postings?: Postings;
}

interface Totals {
  records: number;
  length: number;
  slots: string;
  lengths: string;
}

/** Sorts after the tail of any token, and before the next term. */
const AFTER_TAIL = '"';

/** Reads one part of the index: all projects, one project, or one project's lessons. */
export class Shelf {
  readonly records: number;
  readonly sessions: number;
  /** Of all its records, in characters. */
  readonly length: number;
  /** By session slot. */
  readonly sessionLengths: number[] = [];
  /** Above every seq in the index. */
  readonly seqLimit: number;
  readonly #store: Store;
  readonly #projects: [first: number, last: number];
  readonly #tail: string;
  /** Every ending that a token can have here. Null across projects. */
  readonly #tails: string[] | null;
  readonly #lists = new Map<string, List[]>();

  constructor(store: Store, project: string | null, part: 'everything' | 'lessons') {
    completeIndex(store, part);
    // Read first, so that every record below the limit has its session among the totals.
    this.seqLimit = lastIndexed(store) + 1;
    const number = project === null ? null : (projectNumberOf(store, project) ?? 0);
    const [records, length] = part === 'lessons' ? ['lessons', 'lessons_length'] : ['records', 'length'];
    this.#store = store;
    this.#projects = [number ?? 0, number ?? Number.MAX_SAFE_INTEGER];
    this.#tail = SEPARATOR + (number === null ? '' : number + SEPARATOR + (part === 'lessons' ? SHELVES.lessons : ''));
    const shelves = part === 'lessons' ? [SHELVES.lessons] : Object.values(SHELVES);
    this.#tails = number === null ? null : shelves.flatMap((shelf) => tailsOf(number, shelf));

    const totals = store.get<Totals>(
      `SELECT total(${records}) AS records, total(${length}) AS length,
         json_group_array(number % ${SESSION_SLOTS}) AS slots, json_group_array(${length}) AS lengths
       FROM search_sessions WHERE project BETWEEN ? AND ? AND ${records} > 0`,
      ...this.#projects,
    ) as Totals;
    const [slots, lengths]: [number[], number[]] = [JSON.parse(totals.slots), JSON.parse(totals.lengths)];
    for (let index = 0; index < slots.length; index++) {
      this.sessionLengths[slots[index] as number] = lengths[index] as number;
    }
    this.records = totals.records;
    this.length = totals.length;
    this.sessions = slots.length;
  }

  postingsOf(term: string): Postings[] {
    return this.#listsOf(term).map((list) => {
      list.postings ??= { count: Number(list.token.at(-1)), ...readRowIds(list.digits, list.size) };
      return list.postings;
    });
  }

  /** In how many records each of the terms occurs, added up. */
  frequencyOf(terms: string[]): number {
    return terms.flatMap((term) => this.#listsOf(term)).reduce((sum, { size }) => sum + size, 0);
  }

  /** Whether any of the terms occurs in the record with this seq. */
  holds(seq: number, terms: string[]): boolean {
    return terms.some((term) => this.postingsOf(term).some(({ seqs }) => seqs.includes(seq)));
  }

  has(term: string): boolean {
    return this.#tokenFrom(term + this.#tail)?.startsWith(term + this.#tail) ?? false;
  }

  /** The first term from this one on, in any project. */
  termFrom(term: string): string | undefined {
    return this.#tokenFrom(term)?.split(SEPARATOR)[0];
  }

  termAfter(term: string): string | undefined {
    return this.termFrom(term + AFTER_TAIL);
  }

  sessionSpans(): SessionSpan[] {
    const sql = `SELECT number % ${SESSION_SLOTS} AS slot, began, ended FROM search_sessions WHERE project BETWEEN ? AND ?`;
    return this.#store.all(sql, ...this.#projects);
  }

  #listsOf(term: string): List[] {
    const lists = this.#lists.get(term) ?? this.#read(term);
    this.#lists.set(term, lists);
    return lists;
  }

  #read(term: string): List[] {
    if (this.#tails === null) {
      const sql = `SELECT term AS token, count(*) AS size, CAST(group_concat(doc) AS BLOB) AS digits
        FROM search_postings WHERE term BETWEEN ? AND ? GROUP BY term`;
      return this.#store.all(sql, term + SEPARATOR, term + AFTER_TAIL);
    }
    // Within one project the tokens are few and known, and asking for each by name takes half the time.
    const sql = 'SELECT ? AS token, count(*) AS size, CAST(group_concat(rowid) AS BLOB) AS digits FROM search_index(?)';
    return this.#tails
      .flatMap((tail) => this.#store.all<List>(sql, tail, `"${term}${tail}"`))
      .filter(({ size }) => size > 0);
  }

  #tokenFrom(token: string): string | undefined {
    return this.#store.get<{ term: string }>('SELECT term FROM search_postings WHERE term >= ? LIMIT 1', token)?.term;
  }
}
