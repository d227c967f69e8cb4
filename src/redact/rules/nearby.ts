import { endOf, MASK, matchAt, type SecretRule, type Span } from '../rule.ts';
import { isPlainlyRandom, isRandom } from '../values.ts';

/** How far after the word a secret may start. */
const REACH = 64;
const SHORTEST = 12;
/** From this length a run is taken for random on less evidence. */
const LONG = 20;
const RUN_IN_REACH = new RegExp(`^[^]{0,${REACH}}[\\s"'\`=:>(.][\\w+/!#%^&*-]{${SHORTEST}}`);
const RUN = /[\w+/-]+(?:[!#%^&*]+[\w+/-]+){0,8}={0,2}/y;
/** Digests, public keys and providers' ids are as random as secrets. */
const NO_SECRET =
  /(?:sha\d+|h1|base64|hash|digest|fingerprint|nonce|cursor|(?:^|[_\W])id|[a-z]Id|page_?token|ssh-\w+|(?:pub|site)\w{0,8}[ _-]?key)\W{0,6}$/i;
const PREFIXED_ID =
  /^(?:sha\d+-|pk_|[a-z]{2,10}_(?:test_|live_)?[A-Za-z\d]{14,29}$|[A-Z]{1,6}_k[wg]D|LS0tLS1|AAAA|eyJ)/;

/** The net under the other rules, for the countless ways of putting a secret near the word for it. */
export const NEARBY_RULES: SecretRule[] = [
  {
    name: 'random text near a word for a secret',
    keywords: ['pass', 'secret', 'token', 'key', 'cred', 'auth', 'jwt', 'hmac', 'login', 'community', 'fernet'],
    pattern:
      /passw|secret|token|key(?!word|board|frame|press|down)|cred|auth(?!or\b|ors)|jwt|hmac|login|community|fernet/iy,
    locate: randomTextAfter,
    examples: [
      'the token I got back is «Zq8{37}»',
      "jwt.sign(claims, '«Zq8{29}»')",
      'A temporary password is made for root@localhost: «Zq8#xK2w9Tb4»',
      'api_key: >-\n  «Zq8{37}»',
      '<key>API_SECRET</key>\n<string>«Zq8{29}»</string>',
    ],
    counterExamples: [
      'node_modules/js-tokens "integrity": "sha512-{86}=="',
      'invalid token (request req_{24})',
      'key fingerprint is SHA256:{43}',
      'auth failed at commit {hex40}',
      'see the auth notes at https://docs.example.com/d/{44}',
    ],
  },
  {
    name: 'random text after a name, among the arguments of a call',
    keywords: ['", "', "', '"],
    pattern: /["'], ["']([\w+/!#%^&*-]{12,200})(?=["'][,)])/y,
    locate: ({ input, index, 1: run = '' }) => {
      const start = index + 4;
      const isArgument = /\([^()[\]{}\n]*$/.test(input.slice(Math.max(0, index - 120), index));
      return isArgument && isSecretRun(input, start, run) ? [start, start + run.length] : null;
    },
    examples: ['connect("localhost", "shop", "«Zq8xK2w9Tb4mR7»", "shop")'],
    counterExamples: ['emit("user", "onDidChangeV2Config")', 'pick(["a", "Zq8xK2w9Tb4mR7", "b"])'],
  },
];

/** For prompts and commands, which may have a key with no word of what it is. In an output, that is more often an id. */
export function maskRandomWords(text: string): string {
  return text.replace(/(?<![^\s"'`(:=,])[\w+/-]{12,200}={0,2}(?![^\s"'`),.;!?])/g, (word, start: number) =>
    (/\d/.test(word) || isPlainlyRandom(word)) && !word.endsWith('=') && isSecretRun(text, start, word) ? MASK : word,
  );
}

function isSecretRun(text: string, start: number, run: string): boolean {
  const before = text.slice(Math.max(0, start - 24), start);
  const isFileName = /^\.[a-z]{2,4}\b/.test(text.slice(start + run.length, start + run.length + 6));
  const letters = run.replace(/[!#%^&*]/g, '0');
  const looksIt = run.length < LONG || letters !== run ? isPlainlyRandom(letters) : isRandom(run);
  return looksIt && !PREFIXED_ID.test(run) && !NO_SECRET.test(before) && !isFileName;
}

function randomTextAfter(match: RegExpExecArray): Span | null {
  const { input: text } = match;
  const from = endOf(match);
  const ahead = text.slice(from, from + REACH + 200);
  if (!RUN_IN_REACH.test(ahead)) return null;
  for (const run of ahead.matchAll(/(?<=[\s"'`=:>(]|\b[a-z]\.)[\w+/-][\w+/!#%^&*-]{10,}[\w+/-]/g)) {
    const start = from + run.index;
    if (run.index > REACH || ahead.slice(0, run.index).split('\n').length > 2) break;
    if (isSecretRun(text, start, run[0])) return [start, start + matchAt(RUN, text, start).length];
  }
  return null;
}
