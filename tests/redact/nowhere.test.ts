import { expect, test } from 'vitest';
import { spooledFiles } from '../../src/store/spool.ts';
import { memoryIn } from '../support/memory.ts';
import { sandbox } from '../support/sandbox.ts';
import { madeUp } from '../support/secrets.ts';
import { analysis, failing, lessons, ofKind, PASSING, play } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const PLACES = 'prompt aside command output diff env key commit heading path background'.split(' ');
const secret = Object.fromEntries(PLACES.map((place, index) => [place, madeUp('Zq8{33}', index + 100)]));

const leakySession = (cwd) =>
  claudeSession({ cwd })
    .prompt(`Why does ghp_${secret.prompt} fail? <private>${secret.aside}</private>`)
    .read('.env', `REGION=${secret.env}`)
    .bashFails(`DB_PASSWORD=${secret.command} npm test`, `${failing()}\npostgres://app:${secret.output}@db/shop`)
    .edit('src/db.js', 'const apiKey = "";', `const apiKey = "${secret.diff}";`)
    .edit('.env', 'REGION=', `REGION=${secret.env}`)
    .create('deploy.txt', `-----BEGIN PRIVATE KEY-----\n${secret.key}${secret.key}\n-----END PRIVATE KEY-----`)
    .create(`notes/sk-ant-${secret.path}.md`, '# Notes')
    .bash(`DB_PASSWORD=${secret.command} npm test`, PASSING)
    .bash(`serve --token ${secret.background}`, '', { backgroundTaskId: 'b1' })
    .bash(`git commit -m "Use ghp_${secret.commit} instead of a password, because it can be revoked"`, '1 file changed')
    .stop(`# Rotate ghp_${secret.heading}\n\n${analysis()}`);

/** Any part counts: a title or a file's name may hold only the start, and the index may hold only the end. */
function leaksIn(box, folders) {
  const holds = (text) => folders.some((folder) => box.filesHolding(text, folder).length > 0);
  return PLACES.filter((place) => holds(secret[place].slice(0, 10)) || holds(secret[place].slice(-10)));
}

async function expectKeptWithoutSecrets(box, cwd) {
  expect(leaksIn(box, [box.data, cwd])).toEqual([]);
  const records = await box.records();
  expect(lessons(records)).toMatchObject([{ status: 'resolved' }]);
  expect(ofKind(records, 'prompt')).toMatchObject([{ text: 'Why does [redacted] fail? [private]' }]);
  expect(box.filesHolding('# Rotate [redacted]', cwd)).toHaveLength(1);
}

test('live capture leaves no secret in the store, its log, or a file or its name', async () => {
  const box = sandbox();
  const cwd = box.repository();
  await play(box, leakySession(cwd));
  expect(leaksIn(box, [box.home])).toEqual(PLACES);
  await expectKeptWithoutSecrets(box, cwd);
});

test('nor does an import, even of rows that cannot be read', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const path = box.write('history/a.jsonl', `${leakySession(cwd).jsonl()}{"type": ${secret.prompt}}\n`);
  const { stdout, stderr } = await box.run(['import', '--files', path]);
  expect(stdout + stderr).not.toContain(secret.prompt.slice(0, 8));
  await expectKeptWithoutSecrets(box, cwd);
});

test('nor the spool while the store is locked, nor the log of a broken payload', async () => {
  const box = sandbox();
  const cwd = box.repository();
  memoryIn(box.home).store.exec('BEGIN IMMEDIATE');
  await play(box, leakySession(cwd), { transcript: false });
  await box.hook(`{"hook_event_name": "Stop", "last_assistant_message": ${secret.aside}`);
  await box.hook({ hook_event_name: 'PostToolUse', session_id: 's', tool_name: { [secret.aside]: secret.aside } });
  expect(spooledFiles(box.data).length).toBeGreaterThan(8);
  expect(leaksIn(box, [box.data, cwd])).toEqual([]);
});

test("nor another tool's records, when they are imported", async () => {
  const box = sandbox();
  const note = {
    id: 'a'.repeat(13),
    kind: 'note',
    project: 'git:0',
    session_id: 'notes',
    created_at: '2026-03-02T09:00:00Z',
  };
  await box.must([
    'import',
    box.write('notes.jsonl', `${JSON.stringify({ ...note, text: `ghp_${secret.prompt}` })}\n`),
  ]);
  expect(await box.records()).toMatchObject([{ text: '[redacted]' }]);
  expect(leaksIn(box, [box.data])).toEqual([]);
});
