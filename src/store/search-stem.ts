import { compiled } from '../memory/patterns.ts';

const DERIVED = /^(.{4,}?)(?:ation|ator|ate|at|ion|ment|ness|ity|ly|er|or|able|ive|al|ful|ance|ence|ant|ent|ure)$/;

/** Case and number in other alphabets. Accents are gone by now, so й reads as и. */
const ENDINGS: { letters: RegExp; word: RegExp }[] = [
  {
    letters: /[а-я]/,
    word: /^(.{3,}?)(?:[ая]ми|[ое]го|[ое]му|[ыи]ми|[аеиоуыя]*(?:ть|л[аио]|ет|ит|ют)(?:ся|сь)?|[аеиоыя][вмх]|[аеиоуыьюя]+)$/,
  },
  { letters: /[α-ω]/, word: /^(.{3,}?)[αεηιουω]+[ςσν]?$/ },
  { letters: /[ا-ي]/, word: /^(?:[وبف]?ال|لل)?(.{3,}?)(?:ات|ون|ين|ة)?$/ },
];

/**
 * What the forms of a lower-case word have in common: `caching`, `cached` and `caches` all give `cach`. It is applied
 * to the index, so a change here needs a migration that rebuilds the index.
 */
export function stem(word: string): string {
  if (word.length < 4 || /\d/.test(word)) return word;
  if (word.charCodeAt(0) < 0x80) return stemEnglish(word);
  return ENDINGS.find(({ letters }) => letters.test(word))?.word.exec(word)?.[1] ?? word;
}

function stemEnglish(word: string): string {
  const singular = word.replace(/(?<=..)ie[sd]$/, 'y').replace(/(?<![sui])s$/, '');
  const root = withoutTense(singular);
  const base = compiled(DERIVED).exec(root)?.[1] ?? root;
  if (base.length < 4 || (base.endsWith('e') && isShortSyllable(base.slice(0, -1)))) return base;
  return base
    .replace(/e$/, '')
    .replace(/y$/, 'i')
    .replace(/(?<=..)(.)\1$/, '$1');
}

function withoutTense(word: string): string {
  const root = word.replace(/(?:ing|(?<!e)ed)$/, '');
  if (root === word || !/[aeiouy]/.test(root) || root.length < 2) return word;
  return root.length === 2 || isShortSyllable(root) ? `${root}e` : root;
}

/** As in `nam(ed)`. After one, a silent e stays: it tells `note` from `not` and `plane` from `plan`. */
function isShortSyllable(root: string): boolean {
  return /^[^aeiou]{1,2}[aeiou][^aeiouwxy]$/.test(root);
}
