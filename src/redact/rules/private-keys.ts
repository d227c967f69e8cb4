import { endOf, type SecretRule, type Span } from '../rule.ts';
import { isWords } from '../values.ts';

const BASE64_RUN = /(?<!\\)[A-Za-z\d/][A-Za-z\d+/]*={0,2}/g;
/** Shorter runs between a key's lines are line numbers, file names and the headers of an encrypted key. */
const FULL_LINE = 40;
const WIDEST_GAP = 160;
/** Between two lines there can be spaces, quotes, a diff's marks, a line number and escaped line ends. */
const LINE_BREAK = /^(?:[\s"'`,+>#*|:→-]|\\[nr]?|\d+(?=[\s:→|]))*$/;

export const PRIVATE_KEY_RULES: SecretRule[] = [
  {
    name: 'private key',
    keywords: ['private key'],
    pattern: /BEGIN [A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)? ?-{4,5}/g,
    locate: (match) => keyFrom(match.input, endOf(match)),
    examples: [
      '-----BEGIN RSA PRIVATE KEY-----\n«{64}\n{64}\n{10}==»\n-----END RSA PRIVATE KEY-----',
      '+-----BEGIN OPENSSH PRIVATE KEY-----\n+«{70}\n+{31}»\n(cut off)',
      '"-----BEGIN PRIVATE KEY-----\\n«{64}\\n{20}»\\n-----END PRIVATE KEY-----\\n"',
      '-----BEGIN EC PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n«{64}»\n-----END EC PRIVATE KEY-----',
    ],
    counterExamples: [
      'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parsePrivateKey(pem);',
      '-----BEGIN PUBLIC KEY-----\n{64}\n-----END PUBLIC KEY-----',
    ],
  },
  {
    name: 'end of a private key',
    keywords: ['private key'],
    pattern: /-{4,5} ?END [A-Z\d ]{0,24}PRIVATE KEY/g,
    locate: (match) => keyBefore(match.input, match.index),
    examples: ['$ tail -3 server\n«{64}\n{12}»\n-----END PRIVATE KEY-----'],
    counterExamples: ['const footer = "-----END PRIVATE KEY-----";'],
  },
  {
    name: 'private key without its armour, or encoded once more',
    keywords: ['ibaakc', 'ibadanbg', 'b3blbnnzac1rzxk', 'ls0tls1crudjti', 'private-lines'],
    pattern:
      /(?=MII\w{3}IBA(?:AKC|DANBg)|b3BlbnNzaC1rZXk|LS0tLS1CRUdJTi(?:BQUklW|BSU0EgUFJJ|BFQyBQUklW|BPUEVOU1NI))\w|Private-Lines: \d+/g,
    locate: (match) => keyFrom(match.input, match[0].length === 1 ? match.index : endOf(match)),
    examples: ['«MIIEvQIBADANBg{50}\n{64}»', 'tls: «LS0tLS1CRUdJTiBSU0EgUFJJ{200}»', 'Private-Lines: 1\n«{64}»'],
    counterExamples: ['ca: LS0tLS1CRUdJTiBDRVJU{200}'],
  },
];

function isFullLine(run: string): boolean {
  return run.length >= FULL_LINE && !isWords(run.slice(0, 2 * FULL_LINE));
}

/** The lines of base64 that follow a position, with the short one that ends them. */
function keyFrom(text: string, position: number): Span | null {
  let span: Span | null = null;
  let last = position;
  const runs = new RegExp(BASE64_RUN);
  runs.lastIndex = position;
  for (let run = runs.exec(text); run && run.index - last <= WIDEST_GAP; run = runs.exec(text)) {
    const gap = text.slice(last, run.index);
    if (/--(?: ?END| ?BEGIN)/.test(gap + run[0])) break;
    const endsKey = LINE_BREAK.test(gap) && !/^\d+$/.test(run[0]) && isShortLine(run);
    if (!isFullLine(run[0]) && !endsKey) continue;
    last = endOf(run);
    span = [span?.[0] ?? run.index, last];
  }
  return span;
}

function isShortLine(run: RegExpExecArray): boolean {
  const after = run.input.slice(endOf(run), endOf(run) + 24);
  return /^(?:[\s"',+]|\\+[nr])*-{4,5} ?END/.test(after) || (run[0].length >= 12 && !isWords(run[0]));
}

/** For a key whose start was cut off. The longest keys in use fit well within what is searched. */
function keyBefore(text: string, position: number): Span | null {
  const from = Math.max(0, position - 16_384);
  const before = text.slice(from, position);
  const start = from + before.lastIndexOf('PRIVATE KEY') + 1;
  let span: Span | null = null;
  for (const run of text.slice(start, position).matchAll(BASE64_RUN)) {
    const [runStart, runEnd] = [start + run.index, start + run.index + run[0].length];
    const continues: boolean = span !== null && runStart - span[1] <= WIDEST_GAP;
    if (isFullLine(run[0]) || (continues && position - runEnd < 12))
      span = [span && continues ? span[0] : runStart, runEnd];
  }
  return span && position - span[1] <= WIDEST_GAP ? span : null;
}
