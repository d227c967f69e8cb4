import type { Redacted } from '../memory/redacted.ts';
import { plainText } from '../memory/text.ts';
import { type Hit, KeywordScanner } from './keywords.ts';
import { NAME_KEYWORDS } from './names.ts';
import { withoutPrivate } from './private.ts';
import { endOf, MASK, matchFrom, type SecretRule } from './rule.ts';
import { ASSIGNMENT_RULES } from './rules/assignments.ts';
import { COMMAND_RULES } from './rules/commands.ts';
import { NEARBY_RULES } from './rules/nearby.ts';
import { PRIVATE_KEY_RULES } from './rules/private-keys.ts';
import { PROSE_RULES } from './rules/prose.ts';
import { PROVIDER_RULES } from './rules/providers.ts';
import { WEB_RULES } from './rules/web.ts';
import { maskTableColumns } from './tables.ts';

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

const scanner = new KeywordScanner([
  ...new Set(SECRET_RULES.flatMap((rule) => rule.keywords)).add(PRIVATE_TAG_KEYWORD),
]);

/** Well-formed text without private passages or secrets. Redacting it again changes nothing. */
export function redactText(text: string): Redacted<string> {
  return redactPlain(plainText(text));
}

/** For text that has been through `plainText`. */
export function redactPlain(text: string): Redacted<string> {
  return redact(text, false);
}

/**
 * For a title or an excerpt that may have been made from redacted text. A cut turns `getPassword()` into something
 * that looks like a password, and a title drops the backticks around `<private>`: neither is judged a second time.
 */
export function redactExcerpt(text: string): Redacted<string> {
  return redact(plainText(text), true);
}

function redact(text: string, isExcerpt: boolean): Redacted<string> {
  let current = text;
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    const next = redactOnce(current, isExcerpt);
    if (next === current) return current as Redacted<string>;
    current = next.toWellFormed();
  }
  return MASK as Redacted<string>;
}

/** One scan decides which rules run, so that the others are never even compiled. */
function redactOnce(text: string, isExcerpt: boolean): string {
  let hits = scanner.hitsIn(text).filter((hit) => !isVerb(text, hit));
  if (hits.length === 0) return text;
  const present = [...new Set(hits.map(({ keyword }) => keyword))];
  const hasPrivate = present.includes(PRIVATE_TAG_KEYWORD) && (!isExcerpt || /<\/private/i.test(text));
  let result = hasPrivate ? withoutPrivate(text) : text;
  if (present.some((keyword) => NAME_KEYWORDS.includes(keyword))) result = maskTableColumns(result);
  let scanned = text;
  for (const rule of SECRET_RULES) {
    if (!present.some((keyword) => rule.keywords.includes(keyword))) continue;
    if (rule.pattern.sticky && result !== scanned) [hits, scanned] = [scanner.hitsIn(result), result];
    result = applyRule(rule, result, hits, isExcerpt);
  }
  return result;
}

/** Nearly every test run says "passed", and would otherwise compile the largest rules for it. */
function isVerb(text: string, { keyword, at }: Hit): boolean {
  return keyword === 'pass' && /^(?:ed|es|ing)(?![\w-])/i.test(text.slice(at + 4, at + 8));
}

function applyRule(rule: SecretRule, text: string, hits: Hit[], isExcerpt: boolean): string {
  const { pattern, locate, keywords } = rule;
  let masked = '';
  let position = 0;
  /** Returns where to go on from. */
  const mask = (match: RegExpExecArray): number => {
    const span = locate ? locate(match) : ([match.index, endOf(match)] as const);
    if (!span || span[0] < position) return endOf(match);
    if (!(isExcerpt && isCut(rule, text, match.index, span[1]))) {
      masked += text.slice(position, span[0]) + MASK;
      position = span[1];
    }
    return Math.max(endOf(match), span[1]);
  };

  let from = 0;
  if (pattern.sticky) {
    for (const { keyword, at } of hits) {
      const match = at >= from && keywords.includes(keyword) && matchFrom(pattern, text, at);
      if (match) from = mask(match);
    }
  } else {
    for (let match = matchFrom(pattern, text, 0); match; match = matchFrom(pattern, text, from)) from = mask(match);
  }
  return masked + text.slice(position);
}

function isCut(rule: SecretRule, text: string, start: number, end: number): boolean {
  if (SHAPE_RULES.includes(rule)) return text[start - 1] === '…';
  return text.slice(Math.max(0, start - 12), end + 2).includes('…');
}
