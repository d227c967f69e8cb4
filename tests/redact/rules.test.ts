import { describe, expect, test } from 'vitest';
import { KeywordScanner } from '../../src/redact/keywords.ts';
import { redactText, SECRET_RULES } from '../../src/redact/text.ts';
import { example, madeUp } from '../support/secrets.ts';

describe.each(SECRET_RULES)('$name', (rule) => {
  test.each(rule.examples)('masks %j', (template) => {
    for (let seed = 1; seed <= 20; seed++) {
      const { text, masked } = example(template, seed);
      expect(redactText(text)).toBe(masked);
    }
    const { text } = example(template);
    expect(text).toMatch(new RegExp(rule.pattern, rule.pattern.flags.replace('y', '')));
    expect(rule.keywords.some((keyword) => text.toLowerCase().includes(keyword))).toBe(true);
  });

  test.each(rule.counterExamples)('leaves %j', (template) => {
    expect(redactText(madeUp(template))).toBe(madeUp(template));
  });
});

test('every keyword is found, in any case', () => {
  const keywords = new Set(SECRET_RULES.flatMap((rule) => rule.keywords));
  const scanner = new KeywordScanner([...keywords]);
  for (const keyword of keywords) expect(scanner.hitsIn(keyword.toUpperCase())).toContainEqual({ keyword, at: 0 });
});
