import type { Redacted } from '../memory/redacted.ts';
import { plainText } from '../memory/text.ts';
import { KeywordScanner } from './keywords.ts';
import { withoutPrivate } from './private.ts';
import { endOf, MASK, type SecretRule } from './rule.ts';
import { ASSIGNMENT_RULES } from './rules/assignments.ts';
import { COMMAND_RULES } from './rules/commands.ts';
import { NEARBY_RULES } from './rules/nearby.ts';
import { PRIVATE_KEY_RULES } from './rules/private-keys.ts';
import { PROSE_RULES } from './rules/prose.ts';
import { PROVIDER_RULES } from './rules/providers.ts';
import { WEB_RULES } from './rules/web.ts';

/** These go by what a secret looks like. The rest go by what stands before it. */
const SHAPE_RULES: SecretRule[] = [...PRIVATE_KEY_RULES, ...PROVIDER_RULES];

export const SECRET_RULES: SecretRule[] = [
  ...SHAPE_RULES,
  ...WEB_RULES,
  ...COMMAND_RULES,
  ...ASSIGNMENT_RULES,
  ...PROSE_RULES,
  ...NEARBY_RULES,
];

const PRIVATE_TAG_KEYWORD = '<private';

/** One mask can uncover another secret. Real text settles in two passes; text built never to settle is masked whole. */
const MOST_PASSES = 5;

let scanner: KeywordScanner | undefined;

/** Well-formed text without private passages or secrets. Redacting it again changes nothing. */
export function redactText(text: string): Redacted<string> {
  return redact(text, false);
}

/**
 * For a title or an excerpt that may have been made from redacted text. A cut turns `getPassword()` into something
 * that looks like a password, and a title drops the backticks around `<private>`: neither is judged a second time.
 */
export function redactExcerpt(text: string): Redacted<string> {
  return redact(text, true);
}

function redact(text: string, isExcerpt: boolean): Redacted<string> {
  let current = plainText(text);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = redactOnce(current, isExcerpt);
    if (next === current) return current as Redacted<string>;
    current = next.toWellFormed();
  }
  return MASK as Redacted<string>;
}

function redactOnce(text: string, isExcerpt: boolean): string {
  // One scan decides which rules run, so that the others are never even compiled.
  scanner ??= new KeywordScanner(new Set([PRIVATE_TAG_KEYWORD, ...SECRET_RULES.flatMap((rule) => rule.keywords)]));
  const present = scanner.keywordsIn(text);
  if (present.size === 0) return text;
  const hasPrivate = present.has(PRIVATE_TAG_KEYWORD) && (!isExcerpt || /<\/private/i.test(text));
  let result = hasPrivate ? withoutPrivate(text) : text;
  for (const rule of SECRET_RULES) {
    if (rule.keywords.some((keyword) => present.has(keyword))) result = applyRule(rule, result, isExcerpt);
  }
  return result;
}

function applyRule(rule: SecretRule, text: string, isExcerpt: boolean): string {
  const { pattern, locate } = rule;
  let masked = '';
  let position = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const span = locate ? locate(match) : ([match.index, endOf(match)] as const);
    if (!span || span[0] < position) continue;
    pattern.lastIndex = Math.max(pattern.lastIndex, span[1]);
    if (isExcerpt && isCut(rule, text, match.index, span[1])) continue;
    masked += text.slice(position, span[0]) + MASK;
    position = span[1];
  }
  return masked + text.slice(position);
}

function isCut(rule: SecretRule, text: string, start: number, end: number): boolean {
  if (SHAPE_RULES.includes(rule)) return text[start - 1] === '…';
  return text.slice(Math.max(0, start - 12), end + 2).includes('…');
}
