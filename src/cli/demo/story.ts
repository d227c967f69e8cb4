/** The two sessions that the demo plays. */

import { answer, asks, edits, fails, plans, prompt, reads, remark, runs, type Scene } from './beats.ts';

const PERIOD = `export function monthOf(issuedOn: string): number {
  const day = new Date(issuedOn);
  return day.getMonth() + 1;
}
`;

const WRONG_MONTH = ` FAIL  tests/period.test.ts > monthOf
AssertionError: expected 2 to be 3
 ❯ tests/period.test.ts:9:33

 Test Files  1 failed | 3 passed (4)
      Tests  1 failed | 17 passed (18)`;

export const ALL_PASS: string = ` Test Files  4 passed (4)
      Tests  18 passed (18)`;

const EXPLANATION = `## Why invoices slip back a month

The root cause is that \`monthOf\` mixes two clocks. JavaScript reads a bare date such as \`2026-03-01\` as midnight **UTC**, but \`getMonth()\` answers in the server's **local** time. West of Greenwich, that moment is still the evening before.

| Server | Local time | Month |
|---|---|---|
| London | 1 March, 00:00 | March |
| New York | 28 February, 19:00 | February |

## The fix

Read the date on the same clock that parsed it:

\`\`\`ts
export function monthOf(issuedOn: string): number {
  return new Date(issuedOn).getUTCMonth() + 1;
}
\`\`\`

Going through \`Date.parse\` changes nothing, because it follows the same rule. Any other \`get…()\` call on a bare date has this bug too, so the CSV export needs a look next.`;

export const FIRST_SESSION: Scene = {
  daysAgo: 3,
  beats: [
    prompt("Why do invoices dated the 1st land in the previous month's report?"),
    reads('src/period.ts', PERIOD),
    fails('npm test', WRONG_MONTH),
    remark('The string may be parsed wrongly. Let me try to fix that by parsing the date explicitly.'),
    edits('src/period.ts', '  const day = new Date(issuedOn);', '  const day = new Date(Date.parse(issuedOn));'),
    fails('npm test', WRONG_MONTH),
    asks('Which clock should reports use?', {
      UTC: 'Every server then puts an invoice in the same month',
      'Local time': 'Matches the wall clock wherever the report runs',
    }),
    remark("I'll read the month in UTC."),
    edits('src/period.ts', '  return day.getMonth() + 1;', '  return day.getUTCMonth() + 1;'),
    runs('npm test', ALL_PASS),
    plans({ 'Fix the monthly report': 'completed', 'Check the CSV export for the same bug': 'pending' }),
    answer(EXPLANATION),
  ],
};

export const SECOND_SESSION: Scene = {
  daysAgo: 0,
  beats: [prompt('I merged the quarterly branch. Is everything still green?'), fails('npm test', WRONG_MONTH)],
};
