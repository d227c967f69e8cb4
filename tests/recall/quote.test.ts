import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quote, quoteBlock } from '../../src/recall/quote.ts';

test('quoting is bounded and keeps code readable', () => {
  const piece = fc.constantFrom(
    '<',
    '/',
    'jotkeep-memory',
    '>',
    '\u200b',
    '\u001b[0m',
    '"',
    '\\',
    '\n',
    ' ',
    '😀',
    '\ud83d',
    'a',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 80, size: 'max' }), fc.integer({ min: 10, max: 200 }), (pieces, limit) => {
      const [line, block] = [quote(pieces.join(''), limit), quoteBlock(pieces.join(''))];
      expect(line.length).toBeLessThanOrEqual(limit);
      expect(JSON.parse(line).isWellFormed()).toBe(true);
      expect(line + block).not.toMatch(/<[\s/]*jotkeep/);
      expect(block).not.toMatch(/^(?!> )/m);
    }),
    { seed: 5, numRuns: 500 },
  );
  expect(quote('Vec<T> in <div> when a < b', 80)).toBe('"Vec<T> in <div> when a < b"');
});
