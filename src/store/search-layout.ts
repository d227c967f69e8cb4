/**
 * Ranking needs to know a match's session, category and length, and how often the term occurs in it. Looking those up
 * for each match would cost twenty times as much as reading the posting list, so the list itself carries them:
 *
 *   token    term ! project ! shelf count      `cach!3!l2`: twice in a lesson of project 3
 *   row id   seq, then an 8-digit tag whose bits are session (18), category (4) and length (4)
 *
 * One range of tokens thus holds a term's matches in all projects, in one, or in one's lessons.
 */

export const SEPARATOR: string = '!';
export const SHELVES = { lessons: 'l', rest: 'r' } as const;

const TAG_DIGITS = 8;
export const SEQ_FACTOR: number = 10 ** TAG_DIGITS;
export const TAG = { sessionShift: 8, categoryShift: 4, fourBits: 15 } as const;
const COMMA = 0x2c;
const ZERO = 0x30;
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

/** Indexed with each record from the branch. No word starts so, but two branches' names may give the same term. */
export function branchTerm(branch: string): string {
  return `#${branch
    .slice(-80)
    .replace(/[^a-z\d]/gi, '.')
    .toLowerCase()}`;
}

export function lengthClassOf(length: number): number {
  const found = LENGTHS.findIndex((typical) => length < typical * 1.27);
  return found < 0 ? LENGTHS.length - 1 : found;
}

export function rowIdOf(seq: number, session: number, category: number, lengthClass: number): bigint {
  const tag = ((session % SESSION_SLOTS) << TAG.sessionShift) | (category << TAG.categoryShift) | lengthClass;
  return firstRowIdOf(seq) + BigInt(tag);
}

export function firstRowIdOf(seq: number): bigint {
  return BigInt(seq) * BigInt(SEQ_FACTOR);
}

/**
 * Reads row ids from the bytes of their `group_concat`. That is many times as fast as taking them row by row, and
 * leaves no garbage on the heap of a server that lives as long as a session.
 */
export function readRowIds(digits: Uint8Array, count: number): { seqs: Int32Array; tags: Int32Array } {
  const [seqs, tags] = [new Int32Array(count), new Int32Array(count)];
  const view = new DataView(digits.buffer, digits.byteOffset, digits.length);
  // Row ids ascend, so each is as long as the last, or longer.
  for (let index = 0, start = 0, width = TAG_DIGITS + 1; index < count; index++, start += width + 1) {
    while (start + width < digits.length && digits[start + width] !== COMMA) width++;
    const tagStart = start + width - TAG_DIGITS;
    let seq = 0;
    for (let at = start; at < tagStart; at++) seq = seq * 10 + (digits[at] as number) - ZERO;
    seqs[index] = seq;
    tags[index] = fourDigits(view.getInt32(tagStart)) * 10_000 + fourDigits(view.getInt32(tagStart + 4));
  }
  return { seqs, tags };
}

function fourDigits(bytes: number): number {
  const pairs = ((bytes >> 8) & 0x0f000f) * 10 + (bytes & 0x0f000f);
  return (pairs >> 16) * 100 + (pairs & 0xff);
}
