import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/memory/errors.ts';
import { parseJson } from '../../src/memory/json.ts';
import { LIMITS } from '../../src/memory/limits.ts';
import { parseRecord } from '../../src/memory/record-schema.ts';
import { DEFAULT_SETTINGS } from '../../src/memory/settings.ts';
import { readSettings } from '../../src/memory/settings-file.ts';
import { clip, clipStart, plainText } from '../../src/memory/text.ts';
import { readLines } from '../../src/store/lines.ts';
import { scratch } from '../support/sandbox.ts';

const SEEDED = { seed: 11, numRuns: 300 };
const awkward = fc.string({
  unit: fc.constantFrom(
    'a',
    ' ',
    '🙂',
    '\ud83d',
    '\ude42',
    '\0',
    '\x1b',
    '[31m',
    '\r',
    '\n',
    '\x9b',
    '"',
    '\\',
    '[',
    '{',
  ),
});

test('nesting is counted outside strings only', () => {
  const nested = (depth, text) => `${'['.repeat(depth)}${JSON.stringify([text, text])}${']'.repeat(depth)}`;
  const property = fc.property(awkward, (text) => {
    expect(parseJson(nested(LIMITS.nesting - 1, text))).toEqual(JSON.parse(nested(LIMITS.nesting - 1, text)));
    expect(() => parseJson(`[${JSON.stringify(text)},${nested(LIMITS.nesting - 1, text)}]`)).toThrow('nested');
  });
  fc.assert(property, SEEDED);
});

test('plain text stays well formed, and within its limit, wherever it is cut', () => {
  const property = fc.property(awkward, fc.integer({ min: 1, max: 12 }), (raw, limit) => {
    const text = plainText(raw);
    expect(text.replace(/[\n\t]/g, '')).not.toMatch(/\p{Cc}/u);
    for (const cut of [clip(text, limit), clipStart(text, limit)])
      expect([cut.isWellFormed(), cut.length <= limit]).toEqual([true, true]);
  });
  fc.assert(property, SEEDED);
});

test('lines come out whole, whichever block their characters fall in', () => {
  const path = join(scratch(), 'lines');
  const line = fc
    .tuple(fc.constantFrom('a', 'é', '🙂'), fc.constantFrom(0, 1, 65_535, 131_072, 262_143, 300_000))
    .map(([unit, count]) => unit.repeat(count));
  const property = fc.property(fc.array(line, { maxLength: 4 }), (lines) => {
    writeFileSync(path, `${lines.map((text) => `${text}\n`).join('')}end`);
    const read = [...readLines(path)];
    expect(read.every(({ text }, index) => text === (lines[index] ?? 'end'))).toBe(true);
    expect(read.map(({ terminated }) => terminated)).toEqual([...lines.map(() => true), false]);
    expect([...readLines(path, read.at(-2)?.end ?? 0)].map(({ text }) => text)).toEqual(['end']);
  });
  fc.assert(property, { ...SEEDED, numRuns: 30 });
});

test('a record with any field spoilt is accepted or refused by that name, never by its value', () => {
  const note = {
    id: '0123456789abc',
    kind: 'note',
    project: 'p',
    session_id: 's',
    created_at: '2026-03-02T09:00:00Z',
    text: 'a',
  };
  expect(parseRecord(note).created_at).toBe('2026-03-02T09:00:00.000Z');
  const property = fc.property(fc.constantFrom(...Object.keys(note)), fc.jsonValue(), (field, value) => {
    fc.pre(typeof value !== 'string' || field === 'id' || field === 'created_at');
    expect(() => parseRecord({ ...note, [field]: value })).toThrow(new Error(`not a valid record: check its ${field}`));
  });
  fc.assert(property, SEEDED);
});

test.each([
  ['{ "responses": { "saveAt": "7" } }', 'responses.saveAt is not valid'],
  ['{ "respones": {} }', 'no setting named respones'],
  ['{ "__proto__": 1, "exclude": ["a"] }', 'exclude is not an object'],
  ['{\n"recall": { "prompts": false\n', 'on line 3'],
  ['[]', 'not an object'],
  ['['.repeat(100_000), 'nested'],
])('faulty settings get a message that names the cause (%#)', (text, cause) => {
  const home = scratch();
  writeFileSync(join(home, 'settings.json'), text);
  expect(() => readSettings(home)).toThrow(UserError);
  expect(() => readSettings(home)).toThrow(cause);
});

test('settings are read as people save them, over the defaults', () => {
  const home = scratch();
  writeFileSync(join(home, 'settings.json'), '\ufeff{ // Fewer files\r\n "responses": { "saveAt": 9, }, }\r\n');
  expect(readSettings(home)).toEqual({ ...DEFAULT_SETTINGS, responses: { ...DEFAULT_SETTINGS.responses, saveAt: 9 } });
});
