export interface Hit {
  keyword: string;
  at: number;
}

/**
 * Finds many keywords in a text, in any case and in one pass. A case-blind regular expression of as many
 * alternatives is several times slower, and a hook would have to compile it first.
 */
export class KeywordScanner {
  readonly #keywords: string[];
  /** Chains of the keywords that start alike, by their place from 1: the first for each hash, and the next for each. */
  readonly #firsts = new Uint16Array(HASHES);
  readonly #nexts: Uint16Array;

  /** Keywords are in lower case, different, and at least three characters long. */
  constructor(keywords: string[]) {
    this.#keywords = keywords;
    this.#nexts = new Uint16Array(keywords.length + 1);
    for (let place = keywords.length; place > 0; place--) {
      const keyword = keywords[place - 1] as string;
      const hash = roll(roll(roll(0, keyword.charCodeAt(0)), keyword.charCodeAt(1)), keyword.charCodeAt(2));
      this.#nexts[place] = this.#firsts[hash] as number;
      this.#firsts[hash] = place;
    }
  }

  /** In the order in which they stand. */
  hitsIn(text: string): Hit[] {
    const firsts = this.#firsts;
    const hits: Hit[] = [];
    let hash = 0;
    for (let index = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index));
      for (let place = firsts[hash] as number; place !== 0; place = this.#nexts[place] as number) {
        const keyword = this.#keywords[place - 1] as string;
        const at = index - 2;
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
