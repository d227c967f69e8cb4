import type { Suspicion } from './values.ts';

/** One of these is in every name that `suspicionOf` suspects. */
export const NAME_KEYWORDS: string[] = [
  'pass',
  'pwd',
  '_pw',
  'secret',
  'token',
  'key',
  'credential',
  'auth',
  'salt',
  '_pat',
  'psk',
  'mnemonic',
  'appid',
  'login',
];

/** Words that can follow without changing what a name holds, as in `API_KEY_PROD`. */
const QUALIFIERS =
  /(?:_(?:\d+|v\d|prod|production|staging|dev|test|live|old|new|base|b64|base64|hex|value|data|string|str|plain|confirm|confirmation))+$/;

/** Tried in order on a name in snake case. The first match decides. */
const NAMES: [RegExp, Suspicion | null][] = [
  [/(?:^|_)(?:public|pub|publishable|site|idempotency|cache|sort|primary|foreign|partition)_?key$/, null],
  [/(?:^|_)(?:page|next|continuation|cursor|sync|cancel|cancellation|eos|bos|pad)_token$/, null],
  [/(?:password|passwd|passphrase|mnemonic|psk|(?<!^old)pwd)$|(?:^|_)pw$/, 'password'],
  [
    /(?:^|_)(?:db|database|pg|mysql|mongo|redis|smtp|mail|email|ftp|ssh|admin|root|user|auth|proxy|key|store|default)_?pass$/,
    'password',
  ],
  [/(?:secret|(?:api|access|secret|private|signing|encryption|master|license|auth|account|app)_?key)$/, 'credential'],
  [/(?:_|api|auth|access)token$|(?:^|_)pass$/, 'credential'],
  [/(?:^|_)(?:token|key|credentials?|auth|salt|pat|appid|login)$/, 'possible'],
  [/_(?:ids?|name|hash|digest|sha\d*|file|path|ur[il]|arn|ref|version|prefix)$/, null],
  [/(?:^|_)(?:api_?keys?|secrets?|passwords?|token)(?:_|$)/, 'possible'],
];

/** What a variable, field, header or flag of this name is likely to hold. Null for nothing secret. */
export function suspicionOf(name: string): Suspicion | null {
  const words = name
    .replace(/([a-z\d])([A-Z])|([A-Za-z])(\d+$)/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '_')
    .replace(QUALIFIERS, '');
  return NAMES.find(([pattern]) => pattern.test(words))?.[1] ?? null;
}

/** The name that ends at `end`, and of which `from` is inside. */
export function nameAround(text: string, from: number, end: number): string {
  let start = from;
  while (start > 0 && from - start < 60 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // In JSON, the `n` of an escaped line end is no part of the name.
  return text.slice(text[start - 1] === '\\' && start < from ? start + 1 : start, end);
}
