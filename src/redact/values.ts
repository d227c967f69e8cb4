/** Reads the value that follows a name or a flag, and tells a secret from code, a placeholder or ordinary words. */

import { endOf, matchAt, type Span } from './rule.ts';

/**
 * How much a value's surroundings say. Any literal is a `password`; a `credential` is one unless it is plain words;
 * and what is only `possible` has to look random.
 */
export type Suspicion = 'password' | 'credential' | 'possible';

export interface Value {
  text: string;
  start: number;
  quoted: boolean;
}

/** Only this much of a value is read before it is judged, which keeps the scan of hostile text linear. */
const JUDGED_LENGTH = 200;

const OPENING_QUOTE = /(?:[bru@]?\\{0,3}["'`]|[“‘])/y;
const CLOSING_QUOTES: Record<string, string> = { '“': '”', '‘': '’' };
/** Ends at a space, a quote, an escaped line end, or the next pair of a query or connection string. */
const BARE_END = /[\s"'`，。]|\\{1,4}[nr"']|[&;,](?=[\w.-]{1,40}=|[A-Z][a-z]+ [A-Za-z]+=)|<\//;

export function valueAt(text: string, position: number, limit: number = JUDGED_LENGTH): Value {
  const opening = matchAt(OPENING_QUOTE, text, position);
  const start = position + opening.length;
  const rest = text.slice(start, start + limit);
  if (opening) return { text: rest.slice(0, quotedLength(rest, opening)), start, quoted: true };
  const end = rest.search(BARE_END);
  return { text: withoutClosingPunctuation(end < 0 ? rest : rest.slice(0, end)), start, quoted: false };
}

function quotedLength(rest: string, opening: string): number {
  const closing = CLOSING_QUOTES[opening] ?? opening.replace(/^[bru@]/, '');
  let end = 0;
  while (end < rest.length && rest[end] !== '\n' && !rest.startsWith(closing, end)) end += rest[end] === '\\' ? 2 : 1;
  return end;
}

function withoutClosingPunctuation(word: string): string {
  let end = word.length;
  while (end > 0 && ',;.:)]}'.includes(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}

/** The whole of a value, however far it runs past the part that was judged. */
export function spanOf(text: string, position: number): Span {
  const { start, text: whole } = valueAt(text, position, text.length);
  return [start, start + whole.length];
}

/** Locates the value right after a match, if it is a secret. */
export function secretAfter(match: RegExpExecArray, suspicion: Suspicion): Span | null {
  const position = endOf(match);
  return isSecret(valueAt(match.input, position).text, suspicion) ? spanOf(match.input, position) : null;
}

/** Locates the pattern's one group, which ends the match. */
export function lastGroup(suspicion: Suspicion): (match: RegExpExecArray) => Span | null {
  return (match) => {
    const secret = match[1] ?? '';
    return isSecret(secret.slice(0, 200), suspicion) ? [endOf(match) - secret.length, endOf(match)] : null;
  };
}

export function isSecret(value: string, suspicion: Suspicion): boolean {
  if (isPlaceholder(value)) return false;
  if (suspicion === 'possible') return looksRandom(value);
  if (suspicion === 'credential') return value.length >= 6 && !isWords(value) && !value.includes(' ');
  return !isLabel(value);
}

const STAND_INS = [
  /^\[(?:redacted|private)/i,
  // Variables, templates and format strings.
  /^\\?\$(?:[{(]|[A-Z_][A-Z\d_]*\b|[a-z_][A-Za-z_]*(?:$|[\s/:.-])|\d$)|[$#]\{|^\{[\w{ .]|^<[\w %-]|^%(?:[a-z({]$|[({]|\w+%$)/,
  /^[\W_]*$|^(.)\1\1+$|\*\*\*|\.\.\.|x{4}|X{4}|^\[[A-Za-z_ -]+\]?$/,
  /^(?:your|my|some|insert|replace|enter)[_ -][a-z_ -]+$|[_ -]here$|^(?:redacted|placeholder|example|todo)$/i,
  /^(?:null|nil|none|undefined|true|false|yes|no|on|off|required|optional|empty|string|str|text|bool|boolean|int|number|any)$/i,
  // The name of a variable, a path or an address says where the secret is.
  /^[A-Z]+(?:_[A-Z]+\d?)+$|^(?:~|\.{0,2})\/[a-z._][\w.@-]*(?:\/[\w.@ -]*)*$(?<![A-Z]\w{12})|^\/Users\/|^[A-Z]:\\|^[a-z]+:\/\//,
];

function isPlaceholder(value: string): boolean {
  return value.length < 3 || STAND_INS.some((pattern) => pattern.test(value));
}

/** A sentence or a caption, as in `password: "Enter your password"`. */
function isLabel(value: string): boolean {
  return /^(?:(?:new|current|confirm|old)[_ -]?)?pass(?:word|wd|phrase)?$/i.test(value) || isSentence(value);
}

function isSentence(value: string): boolean {
  return value.includes(' ') && /^[\s,;)+]|^\p{Lu}\p{Ll}*\s|\bpassword\b|\b(?:is|must|not|the|be)\b/u.test(value);
}

/** An identifier or a slug that is made of words, such as `refreshToken`, `test-api-key` or `sha256_digest`. */
export function isWords(value: string): boolean {
  if (/[^\w./:-]|\d{3}$(?<!256|512)/.test(value)) return false;
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const length = parts.join('').length;
  const readable = parts.filter((part) => READABLE.test(part)).join('').length;
  return length > 0 && readable >= 0.7 * length && length / parts.length >= 3;
}

/** A part that can be spoken, or one of the short ones that code is full of. */
const READABLE =
  /^(?:(?=.*[aeiouy])(?!.*(?:[^aeiouy]{5}|q[^u]|[jvz][^aeiouy]|[^aeiouyn]x))[a-z]{3,24}|a[st]|i[dfnst]|o[fknr]|to|by|db|my|no|up|ui|js|ts|v|jwt|src|cfg|ctx|pwd|str|sql|ssh|ssl|tls|https?|html|json|256|512|64|32)$/i;

/** Has a digit, or capitals where no word would have them. */
export function isScrambled(value: string): boolean {
  return /\d/.test(value) || (/[a-z][A-Z]/.test(value) && /^\w+$/.test(value) && !isWords(value));
}

export function looksRandom(value: string): boolean {
  if (!/^[\w+/=.~|:%-]{16,}$/.test(value) || isWords(value)) return false;
  const longestRun = Math.max(...value.split(/[_.:/|-]/).map((run) => (isWords(run) ? 0 : run.length)));
  return longestRun >= 10 && /[A-Za-z]/.test(value) && /\d|[a-z][A-Z]/.test(value);
}

export function isHashOrUuid(value: string): boolean {
  return /(?:^|[_:/-])(?:[\da-f]{12,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i.test(value);
}

/** In random base 62, most characters differ in kind from the one before. In names and paths, few do. */
export function isRandom(run: string): boolean {
  if (!isMixedCase(run)) return false;
  const { stretch, spoken, separators } = textureOf(run);
  return stretch <= 4 && spoken < 0.7 && separators <= 0.1 && !isWords(run);
}

/** For a short word with nothing to say what it is. About nine in ten random ones pass, and few names in a thousand. */
export function isPlainlyRandom(run: string): boolean {
  if (!isMixedCase(run)) return false;
  const { stretch, spoken, separators } = textureOf(run);
  const opensAsCode = /^0x/i.test(run) || READABLE.test(/^(?:[a-z]+|[A-Z][a-z]{3,})(?![a-z])/.exec(run)?.[0] ?? '');
  return stretch <= 2.6 && spoken < 0.45 && separators <= 0.06 && !opensAsCode;
}

function isMixedCase(run: string): boolean {
  return /[a-z]/.test(run) && /[A-Z]/.test(run) && !/^[/-]|\/[a-z]{3,}\//.test(run);
}

/** The mean length of a stretch of one kind of character, and the shares of the run that are words and separators. */
function textureOf(run: string): { stretch: number; spoken: number; separators: number } {
  const stretches = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const words = stretches.filter((one) => one.length > 3 && READABLE.test(one));
  return {
    stretch: run.length / stretches.length,
    spoken: words.join('').length / run.length,
    separators: (run.match(/[_/-]/g)?.length ?? 0) / run.length,
  };
}
