import { NAME_KEYWORDS, nameAround, suspicionOf } from '../names.ts';
import { endOf, matchAt, type SecretRule, type Span } from '../rule.ts';
import {
  isHashOrUuid,
  isScrambled,
  isSecret,
  isWords,
  looksRandom,
  type Suspicion,
  secretAfter,
  spanOf,
  type Value,
  valueAt,
} from '../values.ts';

/** Whatever can stand between a name and its value. Each starts where the name ends. */
const JOINS = [
  // `a = `, `"a": `, `a := `, `['a'] => `, `**a:** `, `a: string = `, `${a:-`
  /(?:\\{0,3}["'`]\]?|\*\*)?[ \t]{0,40}(?:(?:: ?&?)?(?:[Ss]tr(?:ing)?|\[\d*\]) ?= ?|:=|:-(?=\w)|=>|[?|]{0,2}={1,3}|:(?![:?+])|：)(?:\*\* )?[ \t]{0,40}/,
  // `getenv("a", "default")`, `env.a || "default"`, `setA("value")`
  /(?:["'], ?(?!"value":)|(?:["'][\])])? (?:\|\||\?\?|or) |\()(?=["'])/,
  // A form's field in a browser test
  /["'\]]{1,3}\)?\.(?:type|fill|sendKeys|send_keys)\((?=["'])/,
  // A Terraform variable
  /" \{\s{1,12}(?:\w{1,12} {1,12}= [^\n]{1,100}\s{1,12}){0,3}?default {1,12}= /,
  // `<a>value</a>`, `key="a" value=`, and a Kubernetes variable
  /"?>(?=[^<>\s]{1,200}<\/)|["']?,?[ \n][ +-]{0,40}"?value"?[:=] ?/,
];

export const ASSIGNMENT_RULES: SecretRule[] = [
  {
    name: 'assignment',
    keywords: NAME_KEYWORDS,
    pattern: new RegExp(`([\\w-]{3,34})(${JOINS.map((join) => join.source).join('|')})`, 'iy'),
    locate: assignedSecret,
    examples: [
      'export DB_PASSWORD=«quillon»',
      'STRIPE_KEY_PROD=«{32}» npm start',
      'const apiKey: string = "«{hex32}»";',
      '{\\"client_secret\\":\\"«{24}»\\",\\"scope\\":\\"all\\"}',
      '  password: «marzipanic»\n  port: 5432',
      "passphrase = '«amber walrus pickle lantern»'",
      'Server=db;User Id=sa;Password=«p@ss({6}»;Initial Catalog=shop',
      'GET /hook?access_token=«{30}»&page=2',
      'JWT_SECRET=«keepitquiet»',
      'API_KEY_WEATHER=«{hex32}»',
      'variable "db_password" {\n  type = string\n  default = "«{12}»"',
      'X-Api-Key: «{hex32}»',
      "os.getenv('SECRET_KEY', '«{40}»')",
      '<password>«{12}»</password>',
      '{ "key": "apiToken", "value": "«{hex32}»" }',
      "cy.get('#password').type('«{12}»')",
      '- name: DB_PASSWORD\n  value: «{12}»',
    ],
    counterExamples: [
      'const password = form.password.trim();',
      'login(user, password=password)',
      'interface Login { password: string; token: Token2 }',
      'password: "Enter your password"',
      'API_KEY=$OPENAI_API_KEY',
      'token = await getToken(user2)',
      'cache_key: "{hex40}"',
      '{ key: "{hex32}" }',
      'ACCESS_TOKEN = "access_token"',
      'params: { _csrf_token: csrfToken },',
      'max_tokens: 4096',
      '--- PASS: TestParse2 (0.01s)',
      'PWD=/home/sam/shop',
      'Enter password: try again',
    ],
  },
  {
    name: 'value that is marked as sensitive',
    keywords: ['"sensitive": true'],
    pattern: /"sensitive": true,\s{1,12}(?:"type": "string",\s{1,12})?"value": /g,
    locate: (match) => secretAfter(match, 'password'),
    examples: ['{ "sensitive": true, "type": "string", "value": "«{12}»" }'],
    counterExamples: ['{ "sensitive": true, "value": null }'],
  },
];

function assignedSecret(match: RegExpExecArray): Span | null {
  const { input: text, index, 1: nameEnd = '', 2: join = '' } = match;
  const name = nameAround(text, index, index + nameEnd.length);
  const byName = name === 'PASS' && join !== '=' ? null : suspicionOf(name);
  if (!byName) return null;
  const value = valueAt(text, endOf(match));
  const suspicion = weigh(byName, name, join, value);
  if (!isSecret(value.text, suspicion)) return null;
  // A map's key, a React key and a cache key are often hashes. In a variable, a header or a query, a key is a secret.
  const isOfData = !isVariable(name) && !/-Key$/.test(name) && !/[?&]/.test(text.charAt(index - 1));
  if (byName === 'possible' && /key$/i.test(name) && isOfData && isHashOrUuid(value.text)) return null;
  const isLiteral = value.quoted || /^"?>$/.test(join) || isBareLiteral(name, join, value, text);
  return isLiteral ? spanOf(text, endOf(match)) : null;
}

/** What the name suggests, raised or lowered by how the value is given. */
function weigh(byName: Suspicion, name: string, join: string, value: Value): Suspicion {
  // In a list or a call, the next string is as often another name as a value.
  if (/,|^\($/.test(join) && !/(?:^|\.)(?:set|with)/.test(name))
    return byName === 'password' ? 'credential' : 'possible';
  if (byName === 'possible') return /^token$/i.test(name) && isScrambled(value.text) ? 'credential' : byName;
  const isSpelledOut = value.quoted || (join === '=' && isVariable(name));
  const namesSecret = /secret|api_?key/i.test(name) || isVariable(name);
  return isSpelledOut && namesSecret && !NAMES_ITSELF.test(value.text) ? 'password' : byName;
}

/** A value such as `access_token`, `x-api-key` or `test-secret`. */
const NAMES_ITSELF = /^(?:(?:x|test|fake|mock|dummy|api|access|refresh|client|auth|id|secret|token|key)[_ .-]?)+$/i;

function isVariable(name: string): boolean {
  return /^[A-Z][A-Z\d_]+$/.test(name);
}

/** A call, an index, a member, a pointer or a generic type. */
const EXPRESSION = /^[&*!@(:[]*[A-Za-z_$][\w$]*(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?=$|[([<{!?,;)])/;
const LINE_END = /[ \t]{0,40}(?:$|\n|\\n|#|["'`]|[;&]\w| --?\w)/y;

/** Without quotes, a value in a configuration file is a literal, and one in source code is an expression. */
function isBareLiteral(name: string, join: string, { text: value, start }: Value, text: string): boolean {
  if (join === '=' && isVariable(name)) return !/^[a-z_][\w.]*[a-z](?:\(|\[)(?:$|[a-z_.]+$)/i.test(value);
  const expression = EXPRESSION.exec(value)?.[0];
  if (expression === undefined) return /[A-Za-z]|^\d{4,}$/.test(value) && !/^[[({/]/.test(value);
  if (looksRandom(value)) return true;
  const head = expression.replace(/^\W+|[$?>]/g, '');
  if (expression !== value || head !== value || value.includes('.')) return /\d/.test(head) && !isWords(head);
  const namedLikeCode = /^\D*(?:[Pp]ass|pwd|[Ss]ecret|[Tt]oken|[Kk]ey)\D*$/.test(value);
  if (isScrambled(value) && !isWords(value) && !namedLikeCode) return true;
  // A plain word: a password only where it ends its line or pair, and is not named like a variable or a type.
  const endsThere = matchAt(LINE_END, text, start + value.length) !== '' || start + value.length === text.length;
  const isIdentifier = namedLikeCode || /^[A-Za-z]+[A-Z_][a-z]+$/.test(value);
  return endsThere && /^(?:=|:\s*)$/.test(join) && (isVariable(name) || !isIdentifier);
}
