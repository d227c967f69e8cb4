export interface Hit {
  keyword: string;
  at: number;
}

/**
 * Finds many keywords in a text, in any case and in one pass. A case-blind regular expression of as many
 * alternatives is several times slower, and a hook would have to compile it first.
 */
export class KeywordScanner {
  /** For each hash of three characters, whether a keyword starts so. */
  readonly #starts = new Uint8Array(HASHES);
  readonly #byStart = new Map<number, string[]>();

  /** Keywords are in lower case, and at least three characters long. */
  constructor(keywords: Iterable<string>) {
    for (const keyword of keywords) {
      const hash = roll(roll(roll(0, keyword.charCodeAt(0)), keyword.charCodeAt(1)), keyword.charCodeAt(2));
      this.#starts[hash] = 1;
      this.#byStart.set(hash, [...(this.#byStart.get(hash) ?? []), keyword]);
    }
  }

  /** In the order in which they stand. */
  hitsIn(text: string): Hit[] {
    const starts = this.#starts;
    const hits: Hit[] = [];
    let hash = 0;
    for (let index = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index));
      if (starts[hash] === 0) continue;
      const at = index - 2;
      for (const keyword of this.#byStart.get(hash) ?? []) {
        const last = keyword.length - 1;
        const endsAlike = ((text.charCodeAt(at + last) ^ keyword.charCodeAt(last)) & 31) === 0;
        if (endsAlike && text.slice(at, at + keyword.length).toLowerCase() === keyword) hits.push({ keyword, at });
      }
    }
    return hits;
  }
}

const HASHES = 1 << 15;

/** A letter's low five bits are the same in either case, in Latin and in Cyrillic. */
function roll(hash: number, code: number): number {
  return ((hash << 5) | (code & 31)) & (HASHES - 1);
}
