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
      /(?:pass(?:word|wort|phrase|code|wd)|\bpwd?|mot de passe|contraseña|senha|пароль)\**(?: (?:for|of|on|to)(?: [\w.@'-]{1,40}){1,4}?(?= is| was|:))?(?: (?:is|was|to|ist|est|es|é|should be|will be)(?: now| still| just)?:?|:| \|| [-–—])? (?:\*\*)?|(?:密码|パスワード)[是为は:：] ?/gi,
    locate: spokenPassword,
    examples: [
      'the password is «quillon7».',
      'The password for the staging db is `«marzipanic»`',
      'log in as admin with password «Gl4zi3r&x9»',
      'machine example.com login sam password «{12}»',
      '密码是«{10}1»，别外传',
    ],
    counterExamples: ['the password is wrong', 'The password is `null` here', 'password base64-encoded', 'password v2'],
  },
  {
    name: 'key or token in a sentence',
    keywords: ['key', 'token', 'secret', 'credential'],
    pattern:
      /((?:api|access|secret|license|private|my|our|this|new) )?\b(key|token|secret|credential)s?\**(?: (?:for|of|from)(?: [\w.@'-]{1,40}){1,4}?(?= is|:))?(?: (?:is|was|to)(?: now)?:?|:| \|| [-–—])?\s{1,2}(?:\*\*)?/gi,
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

/** "The password is wrong": a word counts only if it is in quotes after "is", or if no dictionary would have it. */
function spokenPassword(match: RegExpExecArray): Span | null {
  const { text: value, quoted } = valueAt(match.input, endOf(match));
  const stated = /(?:\bis|\bwas|\bist|\best|[是为は]):? ?\**$/.test(match[0]);
  const odd =
    (isScrambled(value) || /\w[!@#$%^&*+]+\w/.test(value)) &&
    !/^(?:base64|sha\d|md5|argon2|utf|pbkdf2)|^\d+-|[ (]|\.[a-z]{2,4}(?::\d+)*$/i.test(value);
  const secret =
    (stated && quoted) || (odd && value.length >= 6 && (stated || !isWords(value) || /^[A-Za-z]+\d+$/.test(value)));
  return secret ? secretAfter(match, 'password') : null;
}
