import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { inertJson, inertText } from '../../src/cli/terminal/inert.ts';
import { table } from '../../src/cli/terminal/table.ts';
import { Terminal } from '../../src/cli/terminal/terminal.ts';
import { shortAge } from '../../src/cli/terminal/time.ts';
import { fit, fitEnd, widthOf, wrap } from '../../src/cli/terminal/width.ts';
import { markdownLines } from '../../src/cli/views/markdown.ts';

const SEEDED = { seed: 7, numRuns: 200 };
const ACTS_ON_A_SCREEN = /[^\n\t\P{Cc}]|[\u202a-\u202e\u2066-\u2069]/u;
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), size: 'medium' });
const mixed = textOf(
  'a',
  'word',
  ' ',
  'é',
  'e\u0301',
  'ж',
  '総',
  '한',
  '👩‍💻',
  '🇯🇵',
  '👍🏽',
  '❤️',
  '❯',
  '✅',
  'ｱ',
  'Ａ',
  'ก้',
);

function screen(columns, variables = {}) {
  return new Terminal(() => ({ columns }), { userHome: '/home/ada', variables });
}

test('text is measured, cut and wrapped in whole characters', () => {
  fc.assert(
    fc.property(mixed, fc.integer({ min: 4, max: 40 }), (text, width) => {
      expect(widthOf(text)).toBe(stringWidth(text));
      for (const cut of [fit(text, width), fitEnd(text, width)]) {
        expect(stringWidth(cut)).toBeLessThanOrEqual(width);
        expect(text).toContain(cut.replace('…', ''));
      }
      const lines = wrap(text, width);
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
      for (const line of lines.filter((one) => / |総/.test(one.trim()))) {
        expect(stringWidth(line)).toBeLessThanOrEqual(width);
      }
    }),
    SEEDED,
  );
});

test('a table aligns wide characters, and gives up columns before it cuts titles short', () => {
  const columns = [{ heading: 'Name' }, { heading: 'Age', align: 'right', optional: 1 }, { shrinks: true }];
  const rows = [
    ['総額', '3d', 'a title that goes on for quite a while'],
    ['tax', '12mo', 'short\nand \u001b[31mred'],
  ];
  expect(table(screen(80), columns, rows)).toEqual([
    'Name   Age',
    '総額    3d  a title that goes on for quite a while',
    'tax   12mo  short and red',
  ]);
  expect(table(screen(30), columns, rows)).toEqual(['Name', '総額  a title that goes on…', 'tax   short and red']);
});

test('no text acts on the screen, as text, as Markdown or as JSON', () => {
  const markup = ['# ', '- ', '> ', '1. ', '```', '`', '**', '|', '|-|\n', '\n', '[a](', ')', '![', 'a', ' ', '\t'];
  const tricks = ['\u001b[2J', '\u001b]8;;', '\u001b', '\u009b', '\u0007', '\r', '\u202e', '&#x202e;', '&#27;', '%1b'];
  fc.assert(
    fc.property(textOf(...markup, ...tricks), (text) => {
      expect(inertText(text)).not.toMatch(ACTS_ON_A_SCREEN);
      expect(markdownLines(screen(40), text).join('\n')).not.toMatch(ACTS_ON_A_SCREEN);
      expect(inertJson(text)).not.toMatch(ACTS_ON_A_SCREEN);
      expect(JSON.parse(inertJson(text))).toBe(text);
    }),
    SEEDED,
  );
});

test('Markdown is laid out for reading, and its code is left as it is', () => {
  const source = `## Two **ways**

3. Use \`total\`, as the [guide](https://example.com/g) says to do
   - nested

> Quoted

| Way | Cost |
|---|---|
| Cents | One migration of every stored amount |

\`\`\`make
all:
\t@echo "a line of code that is longer than the screen"
\`\`\``;
  expect(markdownLines(screen(36), source).join('\n')).toBe(`## Two ways

3. Use \`total\`, as the guide
   (https://example.com/g) says to
   do
   • nested

│ Quoted

Way    Cost
─────  ──────────────────────
Cents  One migration of every
       stored amount

    all:
    \t@echo "a line of code that is longer than the screen"`);
  const painted = markdownLines(screen(36, { FORCE_COLOR: '1' }), source);
  expect(painted[0]).toContain('\u001b[1mTwo');
  expect(stripVTControlCharacters(painted[2])).toBe('3. Use total, as the guide');
});

test('ages and paths are short', () => {
  const now = Date.parse('2026-03-10T12:00:00Z');
  const ages = ['2026-03-10T12:05:00Z', '2026-03-10T11:15:00Z', '2026-03-07T11:00:00Z', '2024-01-01T00:00:00Z'];
  expect(ages.map((at) => shortAge(at, now))).toEqual(['just now', '45m ago', '3d ago', '2y ago']);
  expect(['/home/ada/a  b', '/home/adam'].map((path) => screen(80).path(path))).toEqual(['~/a  b', '/home/adam']);
});
