/** Scripts that are written without spaces, and how many of their characters make a word on average. */
const UNSPACED_SCRIPTS: { first: number; last: number; wordLength: number }[] = [
  { first: 0x0e00, last: 0x0eff, wordLength: 4 }, // Thai, Lao
  { first: 0x1000, last: 0x109f, wordLength: 4 }, // Myanmar
  { first: 0x1780, last: 0x17ff, wordLength: 4.5 }, // Khmer
  { first: 0x3040, last: 0x309f, wordLength: 1.8 }, // Hiragana
  { first: 0x30a0, last: 0x30ff, wordLength: 4.5 }, // Katakana
  { first: 0x3400, last: 0x9fff, wordLength: 1.6 }, // Han
];

/** An ASCII letter or digit, or any other character outside the blocks of punctuation, symbols and emoji. */
const LETTER = /[0-9A-Za-z\u00c0-\u1fff\u3040-\ud7ff\uf900-\ufdff\uff10-\uff19\uff21-\uff3a\uff41-\uff5a]/;
const UNSPACED_RUN = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]+/g;

/**
 * Marks such as `##`, `-` and `|` are no words. Where a script has no spaces the count is an estimate from its length:
 * `Intl.Segmenter` would cost a hook half of its time, and its answers differ between versions of Node.
 */
export function countWords(text: string): number {
  let words = 0;
  const spaced = text.replace(UNSPACED_RUN, (run) => {
    for (let index = 0; index < run.length; index++) {
      const code = run.charCodeAt(index);
      words += 1 / (UNSPACED_SCRIPTS.find(({ first, last }) => code >= first && code <= last)?.wordLength ?? 1);
    }
    return ' ';
  });
  for (const token of spaced.split(/\s+/)) if (LETTER.test(token)) words++;
  return Math.round(words);
}
