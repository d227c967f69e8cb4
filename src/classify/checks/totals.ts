import { compiled } from '../../memory/patterns.ts';

export interface Totals {
  passed: number;
  failed: number;
}

type Tally = 'passed' | 'failed' | 'skipped' | 'total';

const TALLIES: [Tally, RegExp][] = [
  ['passed', /^(?:pass|succeeded)/],
  ['failed', /^(?:fail|error)/],
  ['skipped', /^(?:skip|pending|ignored|excluded|incomplete)/],
  ['total', /^(?:total|tests?|doctests?|propert|features?|examples?|runs?|specs?)/],
];

const WORD_FIRST = /([a-z]+)(?::|=|(?<=^[#ℹ] \w+)) *(\d+)(?!\.?\d| (?:tests? )?(?:passed|failed)(?!:))/g;
const NUMBER_FIRST = /(?<![\d.:=])(\d+) (?:tests? (?=fail|pass))?([a-z]+)/g;

/** Adds up lines such as `2 failed, 7 passed` and `Tests run: 9, Failures: 2`, in whichever words a runner uses. */
export function totalsOf(lines: string[]): Totals {
  const sums: Partial<Record<Tally, number>> = {};
  for (const line of lines) {
    for (const [word, count] of countsIn(line.toLowerCase())) {
      const tally = TALLIES.find(([, pattern]) => compiled(pattern).test(word))?.[0];
      if (tally) sums[tally] = (sums[tally] ?? 0) + count;
    }
  }
  const { failed = 0, skipped = 0, total = 0 } = sums;
  return { passed: sums.passed ?? Math.max(0, total - failed - skipped), failed };
}

function countsIn(line: string): [string, number][] {
  const plain = line.replace(/out of (\d+)/, '$1 total').replace(/^(?:tests|test cases|summary.*run): +(?=\d+ )/, '');
  const wordFirst = Array.from(plain.matchAll(compiled(WORD_FIRST)), ([, word = '', count]): [string, number] => [
    word,
    Number(count),
  ]);
  if (wordFirst.length > 0) return wordFirst;
  return Array.from(plain.matchAll(compiled(NUMBER_FIRST)), ([, count, word = '']) => [word, Number(count)]);
}
