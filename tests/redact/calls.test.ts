import { expect, test } from 'vitest';
import { redactCall, redactEvent } from '../../src/redact/event.ts';
import { isExcluded } from '../../src/redact/exclusions.ts';
import { madeUp } from '../support/secrets.ts';

const call = (action, output = '', status = 'ok') => ({ id: 'c', tool: 'T', action, outcome: { status, output } });
const shell = (command, output) => call({ type: 'shell', command }, output);
const read = (path, output) => call({ type: 'read', path }, output);
const edit = (path, diff = '') => ({ type: 'edit', edits: [{ path, change: 'update', diff }] });
const mcp = (input, output) => call({ type: 'mcp', server: 's', name: 'n', input: JSON.stringify(input) }, output);

/** No rule for text would suspect it. */
const SETTING = 'REGION=narnia';

test.each([
  read('/shop/.env', `     1→${SETTING}`),
  read('C:\\shop\\.env.production', `# narnia\n${SETTING}`),
  read('/home/sam/.aws/credentials', 'region = narnia'),
  read('/shop/tls/server.key', 'narnia'),
  call(edit('/shop/.env.local', `-${SETTING}\n@@\n+${SETTING}2`), `1\t${SETTING}`),
  call(edit('/shop/.env'), `String to replace not found in file.\nString: ${SETTING}`, 'error'),
  call({ type: 'search', query: 'REGION', found: ['/shop/.env'] }, `3:${SETTING}`),
  call({ type: 'search', query: 'REGION', found: [] }, `api/.env:3:${SETTING}\napi/.env-4-${SETTING}`),
  mcp({ path: '/shop/.env', content: SETTING }, SETTING),
  mcp({ file: { paths: ['/shop/.env'] } }, SETTING),
  shell('cat .env', SETTING),
  shell('openssl rand -hex 3', 'narnia'),
  shell('cd api && tail -n 3 "../my app/.env" | sort', SETTING),
  shell('grep REGION .env | cut -d= -f2', 'narnia'),
  shell('grep -E "A|REGION" .env', SETTING),
  shell("ssh box 'sudo cat /srv/prod.env'", SETTING),
  shell('find . -name ".env*" | xargs cat', SETTING),
  shell('git show HEAD:.env', SETTING),
  shell('python -c "print(open(\'.env\').read())"', SETTING),
  shell('while read line; do echo $line; done < .env', SETTING),
  shell('grep -r REGION .', `./.env:${SETTING}`),
  shell('git diff', `diff --git a/.env b/.env\n--- a/.env\n+++ b/.env\n@@ -1 +1 @@ ${SETTING}\n+${SETTING}`),
  shell('printenv', SETTING),
  shell('docker exec api env | grep REG', SETTING),
  shell('printenv DEPLOY_TOKEN', 'narnia'),
  shell('echo "it is $API_KEY"', 'it is narnia'),
  shell('gh auth token', 'narnia'),
  shell(`cat > .env <<'END'\n${SETTING}\nEND\nnpm start`),
  shell(`cat <<END | tee -a api/.env\n${SETTING}\nEND`),
  shell(`echo "${SETTING}" >> .env && npm start`),
  shell(`printf 'A=1\\n${SETTING}\\n' > .env 2>/dev/null`),
  shell(`sed -i 's/^REGION=.*/${SETTING}/' .env`),
  shell(`sed -i '' -e 's|REGION=.*|${SETTING}|' .env`),
])('nothing of a secret file is left in %j', (secret) => {
  const redacted = redactCall(secret);
  expect(JSON.stringify(redacted)).not.toContain('narnia');
  expect(redactCall(redacted)).toBe(redacted);
});

test("variables' names, a diff's shape and the rest of a command are kept", () => {
  expect(redactCall(call(edit('.env', `-${SETTING}\n@@\n+# why\n `))).action.edits[0].diff).toBe(
    '-REGION=[redacted]\n@@\n+[redacted]\n ',
  );
  expect(redactCall(shell(`cat > .env <<END\n${SETTING}\nEND\nnpm start`)).action.command).toBe(
    'cat > .env <<END\nREGION=[redacted]\nEND\nnpm start',
  );
  expect(redactCall(shell('env | grep REG; make', `${SETTING}\nmake: *** Error 1`)).outcome.output).toBe(
    'REGION=[redacted]\nmake: *** Error 1',
  );
});

test.each([
  read('/shop/.env.example', SETTING),
  read('/shop/src/credentials.ts', SETTING),
  shell('cat .env', 'cat: .env: No such file or directory'),
  shell('source .env && npm test | tail', '1 failed'),
  shell('export $(cat .env | xargs) && npm test', '1 failed'),
  shell('node --env-file=.env app.js | head', 'listening'),
  shell('cp .env.example .env; ls -a', '.env\nsrc'),
  shell('grep -rn ".env" src', 'src/a.ts:1:load(".env")'),
  shell("jq '.items[].key' data.json", '"colour"'),
  shell('cat src/a.ts | grep process.env', 'process.env.PORT'),
  shell('echo ".env" >> .gitignore'),
  shell('set -e; env CI=1 npm test', SETTING),
  shell(
    'git commit -m "$(cat <<END\nRead .env before the tests\n\nThey need more of .env now\nEND\n)"',
    '1 file changed',
  ),
])('%j is left as the very same call', (harmless) => {
  expect(redactEvent({ kind: 'call', sessionId: 's', call: harmless }).call).toBe(harmless);
});

test('a prompt loses a random word that nothing explains, and keeps hashes, ids and addresses', () => {
  const redacted = (text) => redactEvent({ kind: 'prompt', text }).text;
  expect(redacted(madeUp('try Zq8{37}.'))).toBe('try [redacted].');
  const harmless = madeUp('{hex40} {43}= id {28} toolu_{24} https://example.com/d/{44} getUserProfileById2FromCache');
  expect(redacted(harmless)).toBe(harmless);
});

test('so does a command, and it keeps the names of things', () => {
  const redacted = (command) => redactCall(shell(command)).action.command;
  expect(redacted(madeUp('uploader put a.txt Zq8{37} --wait'))).toBe('uploader put a.txt [redacted] --wait');
  expect(redacted('vendor config deploy Zq8xK2w9Tb4m readUInt16BE TestV2RPCAck')).toBe(
    'vendor config deploy [redacted] readUInt16BE TestV2RPCAck',
  );
  const harmless = madeUp(
    'gh api -f thread=PRRT_kwDO{20} {hex40} -m "see fetchToStoreV2/fetchPackV2 now" /tmp/tmp.{24}',
  );
  expect(redacted(harmless)).toBe(harmless);
});

test.each([
  ['What is the database password?', 'narnia', '[redacted]'],
  ['Which API key should I use?', 'Zq8x7Kp2w', '[redacted]'],
  ['Which password hash?', 'argon2id', 'argon2id'],
  ['Where do we keep the password?', 'Keychain', 'Keychain'],
])('the answer to %j', (question, answer, stored) => {
  const redacted = redactCall(call({ type: 'question', answers: [{ question, answer, alternatives: [] }] }, answer));
  expect([redacted.action.answers[0].answer, redacted.outcome.output]).toEqual([stored, stored]);
});

const excluded = (exclude, happening, folder = '/home/sam/shop', root = folder) =>
  isExcluded({ folder, cwd: folder, ...happening }, root, { projects: [], paths: [], ...exclude }, '/home/sam');

test.each([
  ['~/shop', '/home/sam/shop', true],
  ['~/shop/', '/home/sam/shop/api', true],
  ['~', '/home/sam/shop', true],
  ['/', '/home/sam/shop', true],
  ['/home/sam/shop', '/home/sam/shop-2', false],
  ['~/clients/*', '/home/sam/clients/acme/web', true],
  ['~/clients/*', '/home/sam/shop', false],
  ['clients/acme', '/srv/clients/acme', true],
  ['*-private', '/srv/notes-private/2026', true],
  ["~/[old] Sam O'Neil (2)", "/home/sam/[old] Sam O'Neil (2)", true],
  ['C:\\Work\\Shop', 'c:\\work\\shop\\api', true],
])('the project pattern %s against %s is %s', (pattern, folder, expected) => {
  expect(excluded({ projects: [pattern] }, { kind: 'prompt', text: '' }, folder)).toBe(expected);
});

test.each([
  [read('/home/sam/shop/payroll/2026.csv'), true],
  [read('/home/sam/shop/src/payroll.ts'), false],
  [read('/home/sam/shop/docs/hr/a.md'), true],
  [read('/home/sam/shop/api/docs/hr/a.md'), false],
  [read('/home/sam/Medical/a.txt'), true],
  [read('/home/sam/diary/a.txt'), true],
  [read('/tmp/dump.sqlite'), true],
  [call(edit('payroll/a.csv')), true],
  [call({ type: 'search', query: 'Sam', found: ['src/a.ts', 'payroll/a.csv'] }), true],
  [mcp({ path: '/home/sam/shop/payroll/a.csv' }), true],
  [shell('ls payroll'), true],
  [shell('wc -l <"my data.sqlite"'), true],
  [shell('cd docs && cat hr/a.md'), true],
  [shell('cat $HOME/Medical/a.txt'), true],
  [shell('grep -rn Sam .', './payroll/a.csv:2:Sam,100'), true],
  [shell('git diff', '+++ b/docs/hr/a.md\n+Sam'), true],
  [shell('npm test -- .. "" /', 'Error: no'), false],
])('%j against excluded paths', (made, expected) => {
  const exclude = { projects: ['~/diary'], paths: ['payroll/', '/docs/hr', '*.sqlite', '~/Medical'] };
  expect(excluded(exclude, { kind: 'call', call: made })).toBe(expected);
});

test('a worktree is excluded with its project, and its paths as those of the main checkout', () => {
  const happening = { kind: 'call', call: read('/tmp/tree/docs/hr/a.md') };
  expect(excluded({ projects: ['~/shop'] }, happening, '/tmp/tree', '/home/sam/shop')).toBe(true);
  expect(excluded({ paths: ['/docs/hr'] }, happening, '/tmp/tree', '/home/sam/shop')).toBe(true);
});

test.each([
  ['psql', (cell) => ` id | password\n----+---------\n  1 | ${cell}\n(1 row)`],
  ['mysql', (cell) => `+----+----------+\n| id | password |\n+----+----------+\n|  1 | ${cell} |\n+----+----------+`],
])('a column of passwords, as %s prints it', (client, table) => {
  expect(redactCall(shell(`${client} < report.sql`, table('narnia'))).outcome.output).toBe(table('[redacted]'));
});
