import { withoutDangling } from '../memory/phrases.ts';

const SLUG_LENGTH = 45;

/** A title as part of a file name: its own letters and digits, in lower case, cut between words where it has any. */
export function slugOf(title: string): string {
  const whole = wordsOf(title.normalize('NFKC').toLowerCase().replace(/['’]/g, '')).join(' ') || 'untitled';
  return (whole.length <= SLUG_LENGTH ? whole : cut(whole)).replaceAll(' ', '-');
}

/** The pattern for all scripts takes a millisecond to compile, which most titles need not pay. */
function wordsOf(text: string): string[] {
  return text.match(/^[ -~]*$/.test(text) ? /[a-z0-9]+/g : /[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

function cut(words: string): string {
  const space = words.lastIndexOf(' ', SLUG_LENGTH);
  if (space > SLUG_LENGTH / 2) return withoutDangling(words.slice(0, space));
  return words.slice(0, SLUG_LENGTH).replace(/ ?[\ud800-\udbff]?$/, '');
}
