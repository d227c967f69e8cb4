import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/memory/settings.ts';
import { judgeResponse } from '../../src/score/judge.ts';

function judge(text, { prompt = null, origin = 'final', contentSignals = true } = {}) {
  return judgeResponse(text, { prompt, origin }, { ...DEFAULT_SETTINGS.responses, contentSignals });
}

const names = (text, options = {}) => judge(text, options).signals.map(({ name }) => name);
const FILLER = `\n\n${'Each invoice has one row in the ledger. '.repeat(6)}`;

const CAUSE = `The problem is that the worker reads the clock twice, so an invoice made at midnight gets two different dates.
The second date wins because it is written last. Nobody sees it in the office since the staging server runs on UTC,
where midnight comes after everyone has left.`;

const REPORT = `I've added paging to the invoice list. Here's a summary of the changes:

## Changes made

- Added a \`cursor\` parameter to \`listInvoices\`
- Updated the route and its schema to pass it on
- Removed the old \`offset\` handling from the client

## Tests

All 42 tests pass, and the branch is pushed.`;

test.each([
  ['cause', 'The hang is caused by a lock that is never released.'],
  ['diagnosis', '## Why the export hangs'],
  ['reasons', 'It sorts first because the merge needs order.'],
  ['trade-off', 'The downside is a second round trip.'],
  ['review', '**Verdict:** safe to merge.'],
  ['how-to', 'You can pass a cursor. For the first page you need none.'],
])('names the signal "%s", unless the words are in code or a quotation', (name, words) => {
  expect(names(words + FILLER)).toContain(name);
  expect(names(words + FILLER, { contentSignals: false })).not.toContain(name);
  expect(names(`\`\`\`\n${words}\n\`\`\`${FILLER}`)).not.toContain(name);
  expect(names(`> ${words}${FILLER}`)).not.toContain(name);
});

test.each([
  ['why is the total off by a cent?', true],
  ['ok, so how does paging work', true],
  ['Is the export safe to run twice?', true],
  ['Can you review the branch?', true],
  ['can you commit this?', false],
  ['Add paging to the list', false],
])('"%s" asks to know something: %s', (prompt, expected) => {
  expect(names(FILLER, { prompt }).includes('asked for')).toBe(expected);
});

test('saves a short explanation that the base score skips', () => {
  expect(judge(CAUSE, { contentSignals: false }).verdict).toBe('skip');
  expect(judge(CAUSE).verdict).toBe('save');
});

test('takes the same words in the middle of a turn for a guess', () => {
  expect(judge(CAUSE, { origin: 'mid_turn' }).verdict).toBe('skip');
});

test('skips a list of changes that the base score saves, and says why', () => {
  expect(judge(REPORT, { contentSignals: false }).verdict).toBe('save');
  const { verdict, signals } = judge(REPORT);
  expect(verdict).toBe('skip');
  expect(signals.at(-1)).toMatchObject({ name: 'work report', evidence: expect.stringContaining('lists 3 changes') });
});

test.each([
  'Set `PAGE_SIZE` first.',
  'Fixed-size pages are simpler.',
  'Rows are dropped at midnight.',
  "I've completed the audit.",
])('does not take "%s" for the opening of a report', (opening) => {
  expect(names(opening + FILLER)).not.toContain('work report');
});

test('saves a report that also explains a cause', () => {
  expect(judge(`${REPORT}\n\n## Root cause\n\n${CAUSE}`).verdict).toBe('save');
});

test('takes neither a plan nor the answer to a question for a report', () => {
  expect(names(REPORT, { origin: 'plan' })).toEqual(['headings', 'list', 'plan']);
  const answer = `Committed, and the tests pass.\n\n## The two dates${FILLER}`;
  expect(names(answer, { prompt: 'commit it' })).toContain('work report');
  expect(names(answer, { prompt: 'commit it. Do we need both dates?' })).not.toContain('work report');
});

test.each([
  `## Ursache\n\n${'Der Worker liest die Uhr zweimal, also bekommt die Rechnung zwei Daten. '.repeat(8)}`,
  `## Causa\n\n${'El proceso lee el reloj dos veces y la factura recibe dos fechas. '.repeat(8)}\n\n- uno\n- dos\n- tres`,
  `## 原因\n\n${'工作进程读取了两次时钟，所以发票有两个日期。'.repeat(8)}\n\n- ✅ 一\n- ✅ 二\n- ✅ 三`,
])('leaves another language its base score %#', (text) => {
  expect(judge(text).score).toBeGreaterThan(3);
  expect(judge(text)).toEqual(judge(text, { contentSignals: false }));
});
