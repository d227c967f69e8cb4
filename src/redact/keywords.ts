/**
 * Finds which of many keywords a text holds, in any case and in one pass. A case-blind regular expression of as many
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

  keywordsIn(text: string): Set<string> {
    const starts = this.#starts;
    const found = new Set<string>();
    let hash = 0;
    for (let index = 0; index < text.length; index++) {
      hash = roll(hash, text.charCodeAt(index));
      if (starts[hash] === 0) continue;
      for (const keyword of this.#byStart.get(hash) ?? []) {
        if (!found.has(keyword) && text.slice(index - 2, index - 2 + keyword.length).toLowerCase() === keyword) {
          found.add(keyword);
        }
      }
    }
    return found;
  }
}

const HASHES = 1 << 15;

/** A letter's low five bits are the same in either case, in Latin and in Cyrillic. */
function roll(hash: number, code: number): number {
  return ((hash << 5) | (code & 31)) & (HASHES - 1);
}
