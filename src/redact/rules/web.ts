import { endOf, type SecretRule } from '../rule.ts';
import { isRandom, lastGroup, looksRandom, secretAfter } from '../values.ts';

export const WEB_RULES: SecretRule[] = [
  {
    name: 'password in an address',
    keywords: ['://'],
    // People paste passwords unencoded, so this runs to the last `@`. A port followed by a path is no password.
    pattern: /:\/\/[^\s:/"'`<>]{0,100}:(?!\d{1,5}[/?#,]|\/\/)((?:(?!:\/\/)[^\s"'`<>]){1,200})(?=@[\w[$%{(<])/g,
    locate: lastGroup('password'),
    examples: ['postgres://app:«s3cr@t/{6}»@db:5432/shop', 'redis://:«{20}»@cache'],
    counterExamples: ['http://localhost:5173/@vite/client', 'postgres://app:$DB_PASSWORD@db', 'ssh://git@host:22/x'],
  },
  {
    name: 'token as the user of an address',
    keywords: ['://'],
    pattern: /:\/\/([\w.~%-]{16,200})(?=(?::[\w-]{0,20})?@)/g,
    locate: lastGroup('possible'),
    examples: ['https://«{hex40}»@git.example.com/shop.git'],
    counterExamples: ['https://continuous-integration@git.example.com'],
  },
  {
    name: 'password in a Go or Oracle connection string',
    keywords: ['@tcp(', '@unix(', 'jdbc:oracle'],
    pattern: /(?:\w:(?=[^\s:"'`]{1,100}@(?:tcp|unix)\()|jdbc:oracle:\w{1,8}:\w{1,40}\/)([^\s:"'`]{1,100})(?=@)/g,
    locate: lastGroup('password'),
    examples: ['root:«{12}»@tcp(db:3306)/shop', 'jdbc:oracle:thin:app/«{12}»@db:1521'],
    counterExamples: ['%s:%s@tcp(%s)/%s'],
  },
  {
    name: 'signed address',
    keywords: ['sig=', 'signature=', 'code='],
    pattern: /[?&;](?:[\w-]{0,12}signature|sig|code)=([\w%+/=.~-]{20,9999})/gi,
    locate: lastGroup('possible'),
    examples: ['https://files.example.com/a?X-Amz-Signature=«{hex64}»&x=1', '/blob?sv=2024&sig=«{43}%3D»'],
    counterExamples: ['/errors?code=resource_not_found_in_region'],
  },
  {
    name: 'webhook',
    keywords: ['hooks.slack.com', '/api/webhooks/'],
    pattern: /(?:hooks\.slack\.com\/[a-z]+|\/api\/webhooks\/\d+)\/([\w/-]{20,9999})/g,
    locate: lastGroup('possible'),
    examples: [
      'https://hooks.slack.com/services/«T{upper8}/B{upper8}/{24}»',
      'https://discord.com/api/webhooks/{digits18}/«{68}»',
    ],
    counterExamples: ['https://hooks.slack.com/services/YOUR/WEBHOOK/ADDRESS'],
  },
  {
    name: 'key as the path of an address',
    keywords: ['infura.io/', 'alchemy.com/', 'quiknode.pro/', 'hooks.zapier.com/', 'ifttt.com/', 'rtmp://', 'rtmps://'],
    pattern:
      /(?:infura\.io\/(?:ws\/)?v3|alchemy\.com\/v2|quiknode\.pro|hooks\.zapier\.com\/hooks\/catch|ifttt\.com\/trigger\/[\w/]{1,80}\/key|rtmps?:\/\/[\w.:-]{1,100}\/\w{1,20})\/([\w/-]{12,200})/g,
    locate: lastGroup('credential'),
    examples: ['https://mainnet.infura.io/v3/«{hex32}»', 'https://eth-mainnet.g.alchemy.com/v2/«Zq8{29}»'],
    counterExamples: ['https://mainnet.infura.io/v3/YOUR-PROJECT-NUMBER'],
  },
  {
    name: 'link that lets its holder in',
    keywords: ['/reset', '/confirm', '/verify', '/invit', '/magic', '/password'],
    pattern: /\/[a-z_-]{5,24}\/([\w-]{20,200})/y,
    locate: (match) => (isRandom(match[1] ?? '') ? lastGroup('possible')(match) : null),
    examples: ['https://shop.example.com/users/reset_password/«Zq8{40}»'],
    counterExamples: ['src/verify/checkSignatureOfPayload.ts', '/invitations/{hex32}'],
  },
  {
    name: 'authorization header',
    keywords: ['auth'],
    pattern:
      /authorization[\\"'\]]{0,4} ?(?:[:=,]|=>) ?[\\"'`[]{0,4}(?:[a-z-]{3,12} )?([\w+/=.~|:%-]{6,9999})(?![\w(])/gi,
    locate: lastGroup('credential'),
    examples: ['curl -H "Authorization: Basic «{20}==»"', "{ authorization: 'token «{hex40}»' }"],
    counterExamples: ['Authorization: Bearer $TOKEN', 'authorization: request.headers.authorization'],
  },
  {
    name: 'bearer token',
    keywords: ['bearer '],
    pattern: /bearer (?=\S)/gi,
    locate: (match) => secretAfter(match, 'possible'),
    examples: ['sent Bearer «{32}» upstream'],
    counterExamples: ['Bearer authentication_scheme_name'],
  },
  {
    name: 'cookies',
    keywords: ['cookie', 'curl'],
    pattern: /(?:cookie(?:\\?["'])?[: ] ?|curl(?: [^\n|]{0,300}?)? -b )(?:\\?["'])?([\w.-]{1,60}=[^\n"'`\\]+)/gi,
    locate: (match) => {
      const cookies = match[1] ?? '';
      const secret =
        cookies.split(/[;=\s]+/).some((part) => looksRandom(part.slice(0, 200))) ||
        /^[\w.-]*(?:sess|sid|token|auth)[\w.-]*=\w{6}/i.test(cookies);
      return secret ? [endOf(match) - cookies.length, endOf(match)] : null;
    },
    examples: [
      'curl -b "«sessionid={32}»" localhost',
      "-H 'Cookie: «theme=dark; sid={32}»'",
      'Set-Cookie: «session={hex32}; Path=/»\nVary: *',
    ],
    counterExamples: ['Cookie: theme=dark; lang=en'],
  },
];
