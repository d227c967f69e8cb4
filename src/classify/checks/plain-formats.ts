import type { Format } from './format.ts';

/**
 * An outcome in anyone's words, as a project's own script prints it. Too plain to trust anywhere else, these are tried
 * only on a check of their kind, and only if no tool's own format fits.
 */
export const PLAIN_FORMATS: Format[] = [
  {
    runner: '',
    kind: 'test',
    cues: ['ass', 'ail', 'PASS', 'FAIL'],
    totals:
      /^(?=.*(?:pass|fail))\W*(?:(?:tests?|(?:test )?results?|summary):? +)?(?:(?:\d+ (?:tests? )?(?:pass(?:ed|ing)|fail(?:ed|ing|ures?)|errors?|skipped|pending|total|tests?)|(?:passed|failed|skipped|total): \d+)\b[,;|.! ]*)+(?:\(.*\)|in [\d.]+ ?m?s)?[= ]*$/i,
    passed: /^PASS(?:ED)?$|^\W*(?:All (?:\d+ )?t|T)ests passed\W*$/,
    failed: /^FAILED$|^\W*(?:Some t|T)ests? failed(?:\W*$|: )/,
  },
  {
    runner: '',
    kind: 'build',
    cues: ['Build ', 'Compilation '],
    passed: /^\W*(?:Build|Compilation) (?:succe|complete|passed)(?!.*error)/,
    failed: /^\W*(?:Build|Compilation) failed/,
  },
];
