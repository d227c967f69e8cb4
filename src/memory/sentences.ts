import { compiled } from './patterns.ts';

/**
 * After a full stop and a space, but not after an abbreviation; after a stop that needs no space; or at a space in
 * Thai, which has no other stop.
 */
const SENTENCE_BREAK =
  /(?<=[.!?؟।][*_"'”’)]{0,3})(?<!\b(?:e\.g|i\.e|vs|cf|approx)\.)\s+|(?<=[。！？])(?![。！？」』）*])|(?<=[\u0e00-\u0e7f]) +(?=[\u0e00-\u0e7f])/;

/** The sentences of one paragraph, in any script. */
export function sentencesOf(paragraph: string): string[] {
  return paragraph
    .split(compiled(SENTENCE_BREAK))
    .map((sentence) => sentence.trim())
    .filter(Boolean);
}

/** One line of Markdown without its links' addresses, its emphasis, its backticks and its emoji, and with plain apostrophes. */
export function withoutMarkup(line: string): string {
  return line
    .replace(/!?\[([^[\]]*)\]\([^()\s]*\)/g, '$1')
    .replace(/`|\*\*|~~|(?<![\w*])\*(?=\w)|(?<=[\w.!?])\*(?![\w*.])/g, '')
    .replace(/[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff]|\u200d|\ufe0f|\u20e3|[\ud83c-\ud83e][\udc00-\udfff]/g, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim();
}
