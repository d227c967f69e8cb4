import { endOf, type SecretRule, type Span } from '../rule.ts';
import { isHashOrUuid, isScrambled, isWords, secretAfter, valueAt } from '../values.ts';

export const PROSE_RULES: SecretRule[] = [
  {
    name: 'password in a sentence',
    keywords: [
      'pass',
      'pwd',
      'pw ',
      'pw:',
      'contraseña',
      'senha',
      'пароль',
      '密码是',
      '密码为',
      '密码:',
      '密码：',
      'パスワード',
    ],
    pattern:
      /(?:pass(?:word|wort|phrase|code|wd)|\bpwd?|(?<=user(?:name)?:? \S{1,40} (?:and |\/ )?)pass|mot de passe|contraseña|senha|пароль)\**(?: (?:for|of|on|to)(?: [\w.@'-]{1,40}){1,4}?(?= is| was|:))?(?: (?:is|was|to|ist|est|es|é|should be|will be)(?: now| still| just)?:?|:| \|| [-–—])?[ \n](?<=[^a-z]\n| )(?:\*\*)?|(?:密码|パスワード)[是为は:：] ?/gi,
    locate: spokenPassword,
    examples: [
      'the password is «quillon7».',
      'The password for the staging db is `«marzipanic»`',
      'my password is «fluffywalrus»',
      'Password:\n«Zq8{9}»',
      'user deploy, pass «Zq8{9}»',
      'log in as admin with password «Gl4zi3r&x9»',
      'machine example.com login sam password «{12}»',
      '密码是«{10}1»，别外传',
    ],
    counterExamples: ['the password is wrong', 'The password is `null` here', 'password base64-encoded', 'password v2'],
  },
  {
    name: 'password on a line of its own',
    keywords: ['pass'],
    pattern: /password\b[^\n]{0,80}:[ \t]{0,4}\n\n?[ \t]{0,16}(?=\S{16,200}(?:$|\n))/iy,
    locate: (match) => secretAfter(match, 'possible'),
    examples: ['Use the following password to go on:\n\n«{hex32}»\n'],
    counterExamples: ['The password is checked in:\n\nsrc/auth/password-rules.ts\n'],
  },
  {
    name: 'login in a sentence',
    keywords: ['login', 'log in', 'sign in', 'cred'],
    pattern: /(?:log ?in|sign in|cred(?:ential)?s)(?: (?:with|as|are|is|using)|:) [\w.@+-]{1,60}(?: \/ |:(?!\/))/gi,
    locate: spokenPassword,
    examples: ['log in with admin / «Zq8{9}!»', 'the creds are sam:«Zq8{9}» on staging'],
    counterExamples: ['log in with Google / GitHub', 'login: https://example.com/v2'],
  },
  {
    name: 'key or token in a sentence',
    keywords: ['key', 'token', 'secret', 'credential'],
    pattern:
      /(?<=((?:api|access|secret|license|private|my|our|this|new) )?)\b(key|token|secret|credential)s?\**(?: (?:for|of|from)(?: [\w.@'-]{1,40}){1,4}?(?= is|:))?(?: (?:is|was|to)(?: now)?:?|:| \|| [-–—])?\s{1,2}(?:\*\*)?/iy,
    locate: (match) => {
      const isPlainKey = !match[1] && match[2]?.toLowerCase() === 'key';
      if (isPlainKey && isHashOrUuid(valueAt(match.input, endOf(match)).text)) return null;
      return secretAfter(match, 'possible');
    },
    examples: ['my API key is «{hex32}», try it', 'use the token `«{30}»`', 'Here is the secret for staging:\n«{32}»'],
    counterExamples: [
      'the cache key is {hex40}',
      'the token is refreshAccessTokenIfExpired',
      'key src/auth/v2/keys.ts',
    ],
  },
];

/** What is said of a password, as opposed to what it is. */
const DESCRIPTION =
  /(?:ed|ing|ly|ble|ive|ent|al|ous|ary|less|where)$|^(?:in|un)?(?:wrong|correct|valid|blank|weak|strong|short|long|secure|safe|known|set|sent|right|there|stale|secret|public|private|random|hidden|shown|given|taken|reset|plain(?:text)?|unique|static|fine|good|gone|lost|below|above|ready|okay)$/;
const TECHNICAL = /^(?:base64|sha\d|md5|argon2|utf|pbkdf2)|^\d+-|[ (]|\.[a-z]{2,4}(?::\d+)*$/i;

/** A word counts if no dictionary would have it, or if it is all that follows "the password is". */
function spokenPassword(match: RegExpExecArray): Span | null {
  const { text: value, quoted, start } = valueAt(match.input, endOf(match));
  const stated = /(?:\b(?:is|was|ist|est)|[是为は]):? ?\**$/.test(match[0]);
  const odd = (isScrambled(value) || /\w[!@#$%^&*+]+\w/.test(value)) && value.length >= 6 && !TECHNICAL.test(value);
  const after = match.input.slice(start + value.length, start + value.length + 5);
  const alone =
    /^[a-z]{5,}$/.test(value) && !DESCRIPTION.test(value) && /^(?:$|[.,;]?(?:$|\n)|[.,;] | and )/.test(after);
  const secret = stated ? quoted || odd || alone : odd && (!isWords(value) || /^[A-Za-z]+\d+$/.test(value));
  return secret ? secretAfter(match, 'password') : null;
}
