/**
 * Ranking needs to know a match's session, category and length, and how often the term occurs in it. Looking those up
 * for each match would cost twenty times as much as reading the posting list, so the list itself carries them:
 *
 *   token    term ! project ! shelf count      `cach!3!l2`: twice in a lesson of project 3
 *   row id   seq (27 bits), session (18), category (4), length (4)
 *
 * One range of tokens thus holds a term's matches in all projects, in one, or in one's lessons.
 */

export const SEPARATOR = '!';
export const SHELVES = { lessons: 'l', rest: 'r' } as const;

/** Row ids for one seq start at a multiple of this. */
export const KEYS_PER_SEQ: number = 2 ** 26;
/** Sessions whose numbers are this far apart share a slot, which only blurs the ranking a little. */
export const SESSION_SLOTS: number = 2 ** 18;

/** Counts are rounded down to these. Each has a posting list of its own, and beyond a few they matter little. */
export const COUNTS: readonly number[] = [1, 2, 3, 5, 9];

/** The length in characters that each length class stands for. */
export const LENGTHS: readonly number[] = [
  24, 40, 64, 100, 160, 260, 420, 680, 1100, 1800, 2900, 4700, 7600, 12_000, 20_000, 40_000,
];

/** What follows a term in its token, for each of the `COUNTS`. */
export function tailsOf(project: number, shelf: string): string[] {
  return COUNTS.map((count) => `${SEPARATOR}${project}${SEPARATOR}${shelf}${count}`);
}

export function lengthClassOf(length: number): number {
  const found = LENGTHS.findIndex((typical) => length < typical * 1.27);
  return found < 0 ? LENGTHS.length - 1 : found;
}

export function keyOf(seq: number, session: number, category: number, lengthClass: number): number {
  return seq * KEYS_PER_SEQ + (((session % SESSION_SLOTS) << 8) | (category << 4) | lengthClass);
}

export function seqIn(key: number): number {
  return Math.floor(key / KEYS_PER_SEQ);
}

export function sessionIn(key: number): number {
  return (key >>> 8) & (SESSION_SLOTS - 1);
}

export function categoryIn(key: number): number {
  return (key >>> 4) & 15;
}

export function lengthClassIn(key: number): number {
  return key & 15;
}
