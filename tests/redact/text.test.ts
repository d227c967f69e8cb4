import fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, clipStart } from '../../src/memory/text.ts';
import { redactRecord } from '../../src/redact/record.ts';
import { redactText, SECRET_RULES } from '../../src/redact/text.ts';
import { example, madeUp } from '../support/secrets.ts';

test.each([
  ['a <private>b</private> c', 'a [private] c'],
  ['a <PRIVATE>b\nc</Private> d', 'a [private] d'],
  ['a <private>b <private>c</private> d</private> e', 'a [private] e'],
  ['a <private>b, and all the rest', 'a [private]'],
  ['a <private reason="mine">b</private >', 'a [private]'],
  ['a <pri\u001b[0mvate>b', 'a [private]'],
  ['<pri<private>a</private>vate>b', '<pri[private]vate>b'],
  ['say "<private>"mine"</private>" now', 'say "[private]" now'],
  ['use `<private>` like this: <private>a</private>, see?', 'use `<private>` like this: [private], see?'],
])('%j is stored as %j', (text, stored) => {
  expect(redactText(text)).toBe(stored);
});

test.each([
  'Text between `<private>` and `</private>` is dropped.',
  'Text in <private> tags is dropped.',
  "if (tag === '<private>') skip();",
  'let key: PKey<Private> = load();',
  'a stray </private> and <private-key>',
])('%j only mentions the tag', (text) => {
  expect(redactText(text)).toBe(text);
});

test("a table loses what stands under a secret's name", () => {
  const { text, masked } = example('| User | Password |\n|---|---|\n| sam | `«narnia»` |\n| kim | none |\n\na | word');
  expect(redactText(text)).toBe(masked);
});

test('an ellipsis protects no secret in what was typed', () => {
  expect(redactText('hm…password=quillon7… or so')).toBe('hm…password=[redacted] or so');
});

test('escapes and control characters cannot hide a secret, and broken text comes out well formed', () => {
  expect(redactText(madeUp('\u001b[31mgh\u001b[0mp_{10}\0{26}\r\n\ud83d'))).toBe('[redacted]\n\ufffd');
});

const EXAMPLES = SECRET_RULES.flatMap((rule) => rule.examples);
const COUNTER_EXAMPLES = SECRET_RULES.flatMap((rule) => rule.counterExamples);

test.each([
  ['a diff', (text) => text.replace(/^/gm, '+')],
  ['Windows line ends', (text) => text.replaceAll('\n', '\r\n')],
  ['a code block', (text) => `Try:\n\`\`\`\n${text}\n\`\`\`\nThen wait.`],
])('every example is masked in %s too', (_, wrap) => {
  for (const { text, secrets } of EXAMPLES.map((template) => example(template))) {
    if (wrap('\n') === '+\n+' && text.includes('\n') && !text.includes('KEY')) continue;
    for (const line of secrets.flatMap((secret) => secret.split(/\n\+?/))) {
      expect(redactText(wrap(text))).not.toContain(line);
    }
  }
});

test('redacting twice changes nothing more', () => {
  const pieces = [...EXAMPLES, ...COUNTER_EXAMPLES].flatMap((template) => example(template).text.split(/(?=[ =:])/));
  const piece = fc.oneof(
    fc.constantFrom(...pieces, '<private>', '</private>', '\n', '"'),
    fc.string({ unit: 'binary' }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (parts) => {
    const once = redactText(parts.join(''));
    expect(redactText(once)).toBe(once);
    expect(once.isWellFormed()).toBe(true);
  });
  fc.assert(property, { seed: 5, numRuns: 3000 });
});

test('a redacted record stays as it is, wherever its text was cut', () => {
  const changed = [];
  for (const template of [...EXAMPLES, ...COUNTER_EXAMPLES, 'Use `<private>` in <private> tags']) {
    const text = redactText(example(template).text);
    for (let limit = 2; limit < text.length; limit++) {
      for (const cut of [clip(text, limit), clipStart(text, limit)]) {
        const record = { kind: 'observation', title: cut };
        if (redactRecord(record) !== record) changed.push(cut);
      }
    }
  }
  expect(changed).toEqual([]);
});

test('a record from outside is redacted at any depth, and keeps what it is found by', () => {
  const token = madeUp('ghp_{36}');
  const record = { id: 'x', project: `folder:/${token}`, occurrences: [{ fix: { changes: [{ files: [token] }] } }] };
  expect(redactRecord(record)).toEqual({ ...record, occurrences: [{ fix: { changes: [{ files: ['[redacted]'] }] } }] });
});
