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

/** Secrets that are known by their shape come first, then those known by what stands before them. */
export const SECRET_RULES: SecretRule[] = [
  ...PRIVATE_KEY_RULES,
  ...PROVIDER_RULES,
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
  let current = plainText(text);
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = redactOnce(current);
    if (next === current) return current as Redacted<string>;
    current = next.toWellFormed();
  }
  return MASK as Redacted<string>;
}

function redactOnce(text: string): string {
  // One scan decides which rules run, so that the others are never even compiled.
  scanner ??= new KeywordScanner(new Set([PRIVATE_TAG_KEYWORD, ...SECRET_RULES.flatMap((rule) => rule.keywords)]));
  const present = scanner.keywordsIn(text);
  if (present.size === 0) return text;
  let result = present.has(PRIVATE_TAG_KEYWORD) ? withoutPrivate(text) : text;
  for (const rule of SECRET_RULES) {
    if (rule.keywords.some((keyword) => present.has(keyword))) result = applyRule(rule, result);
  }
  return result;
}

function applyRule({ pattern, locate }: SecretRule, text: string): string {
  let masked = '';
  let position = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const span = locate ? locate(match) : ([match.index, endOf(match)] as const);
    if (!span || span[0] < position) continue;
    masked += text.slice(position, span[0]) + MASK;
    position = span[1];
    pattern.lastIndex = Math.max(pattern.lastIndex, position);
  }
  return masked + text.slice(position);
}
