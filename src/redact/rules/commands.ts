import { anyOf } from '../../memory/patterns.ts';
import { NAME_KEYWORDS, nameAround, suspicionOf } from '../names.ts';
import { endOf, type SecretRule, type Span } from '../rule.ts';
import { isRandom, isScrambled, isSecret, isWords, lastGroup, secretAfter, valueAt } from '../values.ts';

const password = (match: RegExpExecArray): Span | null => secretAfter(match, 'password');

/** Secrets as arguments. `--password=x` is an assignment. */
export const COMMAND_RULES: SecretRule[] = [
  {
    name: 'flag or setting, then its value',
    keywords: NAME_KEYWORDS,
    pattern: /([\w-]{3,34})[ \t]{1,16}(?=[^\s=:|&<>(-])/y,
    locate: argumentSecret,
    examples: [
      'deploy --password «quillon7» --force',
      'vercel --token "«{24}»"',
      'aws configure set aws_secret_access_key «{40}»',
      'ENV API_KEY «{32}»',
      'requirepass «{16}»',
    ],
    counterExamples: ['the --password flag is ignored', '--token $CI_TOKEN', '--key server.pem', 'API_KEY missing'],
  },
  {
    name: 'MySQL password',
    keywords: ['mysql', 'mariadb'],
    pattern: /(?:mysql|mariadb)[a-z]{0,8} (?:[^\n|;&]{0,200}? )?-p(?=\S)(?!\d+:\d)/g,
    locate: password,
    examples: ['mysqldump -u root -p«quillon7» shop'],
    counterExamples: ['mysql -u root -p shop', 'docker run --name mysql -p3306:3306'],
  },
  {
    name: 'password after a short flag',
    keywords: ['sshpass', 'login', 'mongo', 'redis-cli', 'sqlcmd', 'zip ', 'ldap', 'twine ', 'ssh-keygen', 'htpasswd'],
    pattern:
      /(?:sshpass -p ?|(?:(?:docker|podman|az|oc|registry) login|twine upload|mongo(?:sh|dump|restore)?(?= -| mongodb))(?: [^\n|;&]{0,200}?)? -p |redis-cli(?: [^\n|;&]{0,200}?)? -a |(?:sqlcmd|zip)(?: [^\n|;&]{0,200}?)? -P |ssh-keygen(?: [^\n|;&]{0,200}?)? -[NP] |htpasswd -\w{0,4}b\w{0,4} (?:\S{1,100} ){1,2}(?=\S{1,100}(?:$|\n))|ldap[a-z]{3,6}(?: [^\n|;&]{0,200}?)? -w )(?!\d+:\d)/g,
    locate: password,
    examples: ["sshpass -p '«quillon7»' ssh box", 'docker login -u sam -p «{20}»', 'redis-cli -h cache -a «{12}» ping'],
    counterExamples: ['docker run --name mongo -p 27017:27017 mongo', 'docker login -p "$REGISTRY_TOKEN"'],
  },
  {
    name: 'random text after the usual flag for a password, in any program',
    keywords: [' -p'],
    pattern: / -p ?(?=["']?([\w!@#%^&*+-]{8,64})(?![^\s"']))/iy,
    locate: (match) => (isRandom(match[1]?.replace(/[!@#%^&*]/g, '0') ?? '') ? password(match) : null),
    examples: ['7z x backup.7z -p«Zq8xK{8}»', "mosquitto_pub -u sam -P '«Zq8#xK{6}»' -t doors"],
    counterExamples: ['mkdir -p ReleaseNotes', 'cargo test -p shop-core', 'git log -p {hex12}', 'find . -printf %TY'],
  },
  {
    name: 'user and password in one argument',
    keywords: ['smbclient', 'rpcclient', 'sqlplus', 'impdp', 'expdp', 'rman '],
    pattern:
      /(?:smb|rpc)client [^\n|;&]{0,200}?(?:-U ?|--user=)[^\s%]{1,60}%|(?:sqlplus|impdp|expdp|rman target) (?:-\w+ )?\w{1,60}\/([^\s@]{1,100})/g,
    locate: (match) => (match[1] ? lastGroup('password')(match) : password(match)),
    examples: ['smbclient //nas/share -U sam%«quillon7» -c ls', 'sqlplus -S shop/«quillon7»@orcl'],
    counterExamples: ['sqlplus / as sysdba', 'sqlplus shop/$DB_PASSWORD@orcl'],
  },
  {
    name: 'user and password',
    keywords: ['curl', 'http '],
    pattern:
      /(?:curl(?: (?:[^\n|;]|\\\n){0,300}?)? (?:-[a-zA-Z]{0,4}u ?|--(?:proxy-)?user[ =])|\bhttp (?:-a|--auth) )(["']?)[^\s:"']{0,100}:/g,
    locate: password,
    examples: ['curl -s -u admin:«quillon7» https://example.com', 'curl \\\n  --user "sam@example.com:«{24}»"'],
    counterExamples: ['curl -u "$USER:$TOKEN" https://example.com'],
  },
  {
    name: 'user and password in a call',
    keywords: ['auth', 'login', 'cred', 'getconnection', 'pdo('],
    pattern:
      /(?:auth(?:enticate)?=?|login|credentials?|getConnection|PDO)\((?:[^,()\n]{1,200}, ?){1,2}(?=["'][^"'\n]{1,200}["']\))/iy,
    locate: (match) => secretAfter(match, 'credential'),
    examples: ["get(url, auth=('admin', '«{12}»'))", 'DriverManager.getConnection(url, "app", "«{12}»");'],
    counterExamples: ["login(user, 'remember')"],
  },
  {
    name: 'secret on standard input',
    keywords: ['-stdin', '--with-token', 'sudo -s', 'chpasswd', 'secret'],
    pattern:
      /(?:echo(?: -n)?|printf(?: '%s')?) (?=[^\n|]{1,200}\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|]{0,120}(?:--password-stdin|--with-token|secret (?:set|put|create))))|gh secret set \w+ (?:-b|--body)[ =]/g,
    locate: password,
    examples: ['echo "«{20}»" | docker login -u sam --password-stdin', 'gh secret set DEPLOY --body «{20}»'],
    counterExamples: ['echo "$TOKEN" | gh auth login --with-token'],
  },
  {
    name: 'secret as an operand',
    keywords: ['secret', 'nuget', 'login'],
    pattern:
      /(?:user-secrets set|config set --secret) \S{1,100} |nuget (?:push(?: [^\n|;&]{0,200}?)? -(?:k|ApiKey)|setapikey) |(?:cargo|vault) login (?!-)/gi,
    locate: (match) => secretAfter(match, /login $/.test(match[0]) ? 'possible' : 'password'),
    examples: [
      'dotnet user-secrets set "Mail:Key" "«{12}»"',
      'dotnet nuget push a.nupkg -k «{20}»',
      'cargo login «cio{32}»',
      'pulumi config set --secret db «quillon»',
    ],
    counterExamples: ['run cargo login first', 'dotnet nuget push a.nupkg -k $NUGET_KEY'],
  },
  {
    name: 'key that a program logs in with',
    keywords: [' login ', ' auth '],
    pattern: / (?:login|auth) (?:(?:init|add|set) )?(?:-[tk] |--relogin )?(?=["']?[\da-f-]{32,128}(?![\w/.-]))/y,
    locate: password,
    examples: ['wandb login «{hex40}»', 'doctl auth init -t «{hex64}»'],
    counterExamples: ['fix auth in {hex40}', 'the login {hex12} commit'],
  },
  {
    name: 'password after a user or a place',
    keywords: ['rabbitmqctl', 'net use', 'securestring', 'alias set'],
    pattern: new RegExp(
      anyOf(
        /rabbitmqctl (?:add_user|change_password|authenticate_user) \S{1,60} /,
        /\bnet use(?:r \S{1,60}| (?:\w: )?\\\\\S{1,200}(?: \/user:\S{1,60})?) (?![/*])/,
        /ConvertTo-SecureString (?:-AsPlainText |-Force |-String ){0,3}(?!-)/,
        /--type SecureString (?:--[\w-]{1,20} (?:\S{1,200} )?){0,4}?--value |--value (?=[^\n|;&]{1,300}--type SecureString)/,
        /\bmc alias set (?:\S{1,200} ){3}/,
      ),
      'g',
    ),
    locate: (match) => secretAfter(match, 'credential'),
    examples: [
      'rabbitmqctl add_user worker «Zq8{9}»',
      'net use Z: \\\\nas\\share «Zq8{9}» /user:sam',
      'ConvertTo-SecureString "«Zq8{9}!»" -AsPlainText -Force',
      'aws ssm put-parameter --name /shop/db --value «Zq8{9}» --type SecureString',
      'mc alias set local http://localhost:9000 admin «Zq8{9}»',
    ],
    counterExamples: ['net user sam /delete', 'ConvertTo-SecureString $env:DB_PASSWORD', 'the net user count rises'],
  },
  {
    name: 'OpenSSL password',
    keywords: ['pass', 'openssl'],
    pattern: /-pass(?:in|out|word)? pass:|openssl [^\n|;&]{0,200}? -[kK] /g,
    locate: password,
    examples: ['openssl pkcs12 -export -passout pass:«quillon7»', 'openssl enc -aes-256-cbc -k «quillon7» -in a'],
    counterExamples: ['openssl rsa -passin env:KEY_PHRASE'],
  },
  {
    name: 'SQL password',
    keywords: ['pass', 'identified '],
    pattern:
      /(?:identified (?:with \w{1,40} )?by ?|(?:with|login|encrypted|(?:user|role) \S{1,60}) password(?: ?= ?| ))[NE]?(?=\\?['"])/gi,
    locate: password,
    examples: [
      "CREATE ROLE app LOGIN PASSWORD '«quillon»';",
      "CREATE USER app IDENTIFIED BY '«quillon»';",
      "CREATE LOGIN app WITH PASSWORD = N'«quillon»';",
    ],
    counterExamples: ["ALTER ROLE app WITH PASSWORD '<password>';", "ask('login password').toString('hex')"],
  },
];

function argumentSecret(match: RegExpExecArray): Span | null {
  const name = nameAround(match.input, match.index, match.index + (match[1] ?? '').length);
  const isFlag = name.startsWith('-');
  if (!isFlag && !/_|^(?:requirepass|masterauth)$/.test(name)) return null;
  const suspicion = /^(?:requirepass|masterauth)$/.test(name) ? 'password' : suspicionOf(name);
  if (!suspicion) return null;
  const { text: value, quoted } = valueAt(match.input, endOf(match));
  // Sentences mention flags and settings too, so a plain word after one is taken only where it ends the command.
  const after = match.input.slice(endOf(match) + value.length, endOf(match) + value.length + 3);
  const isArgument = isFlag && (quoted || /^(?:$|\n| [-\\|&])/.test(after));
  if (!isArgument && (isWords(value) || !isScrambled(value) || !isSecret(value, 'credential'))) return null;
  return value.startsWith('pass:') ? null : secretAfter(match, suspicion);
}
