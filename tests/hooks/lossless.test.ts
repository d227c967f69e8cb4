import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/open.ts';
import { spooledFiles } from '../../src/store/spool.ts';
import { exec, HOOK, sandbox } from '../support/sandbox.ts';
import { analysis, failing, lessons, ofKind, ofType, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

async function importedAlone(transcript) {
  const box = sandbox();
  await box.must(['import', transcript]);
  return box.records();
}

/** Without what only a hook can know: the commit of the moment, and the files that it wrote. */
const comparable = (records) =>
  JSON.parse(JSON.stringify(records, (key, value) => (/^(commit|file|file_digests)$/.test(key) ? undefined : value)));

function expectSound(box) {
  const store = openStore(box.data);
  expect(store.get('PRAGMA integrity_check')).toEqual({ integrity_check: 'ok' });
  store.close();
  expect(readdirSync(box.data).filter((name) => name.startsWith('damaged'))).toEqual([]);
}

test('32 writers on a new store each get stored once', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() });
  for (let writer = 0; writer < 16; writer++)
    session.edit(`src/file${writer}.js`, 'a', 'b').bashFails('npm test', failing());
  await Promise.all(session.take().map((payload) => box.hook(payload)));

  const records = await box.records();
  expect(
    records.filter(({ files, type }) => type !== 'failed_attempt' && files?.[0]?.startsWith('src/file')),
  ).toHaveLength(16);
  expect(ofType(records, 'vr_check')).toHaveLength(16);
  expect(lessons(records)).toMatchObject([{ recurrence: 16 }]);
  expect(spooledFiles(box.data)).toEqual([]);
  expectSound(box);
});

test('under a write lock held for 10 s, hooks return, nothing says "Saved", and all is stored afterwards', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const holder = openStore(box.data);
  onTestFinished(() => holder.close());
  holder.exec('BEGIN IMMEDIATE');
  const held = sleep(10_000);
  const session = repair(claudeSession({ cwd }));
  expect(await play(box, session)).toEqual({});
  expect((await box.hook({ ...session.payloads[0], prompt: '/dump' })).reason).toMatch(/^Nothing was saved.*locked/);
  expect(existsSync(join(cwd, 'responses'))).toBe(false);
  expect(spooledFiles(box.data)).toHaveLength(session.payloads.length + 1);
  await held;
  holder.exec('ROLLBACK');

  await play(box, claudeSession({ cwd }).hook('SessionStart', { source: 'startup' }));
  const records = await box.records();
  expect(comparable(records)).toEqual(comparable(await importedAlone(session.write(box.home))));
  expect(existsSync(ofKind(records, 'response')[0].file)).toBe(true);
});

test('hooks killed at random moments lose nothing that the transcript holds', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const session = claudeSession({ cwd });
  const shares = fc.sample(fc.noBias(fc.integer({ min: 40, max: 110 })), { seed: 9, numRuns: 60 });
  const started = performance.now();
  await play(box, session.prompt('Start'));
  const lifetime = performance.now() - started;

  for (let turn = 0; turn < 6; turn++) {
    repair(session)
      .prompt(`And case ${turn}?`)
      .stop(analysis(`sum in case ${turn}`))
      .write(box.home);
    for (const payload of session.take()) {
      const hook = spawn(process.execPath, [HOOK], { env: box.env });
      hook.stdin.on('error', () => undefined).end(JSON.stringify(payload));
      const timer = setTimeout(() => hook.kill('SIGKILL'), (lifetime * shares.pop()) / 100);
      await once(hook, 'close');
      clearTimeout(timer);
    }
  }
  await play(box, session.stop('Done.'));

  const records = await box.records();
  expect(comparable(records)).toEqual(comparable(await importedAlone(session.write(box.home))));
  expect(lessons(records)).toMatchObject([{ recurrence: 6, status: 'resolved' }]);
  expect(readdirSync(join(cwd, 'responses')).filter((name) => name.endsWith('.md'))).toHaveLength(7);
  expectSound(box);
});

test.each([
  ['new', false],
  ['existing', true],
])('a full disk under a store that is %s loses nothing, and says nothing untrue', async (_, exists) => {
  const box = sandbox();
  const cwd = box.repository();
  if (exists) await box.records();
  const session = repair(claudeSession({ cwd })).hook('SessionStart', { source: 'resume' });
  const transcript = session.write(box.home);
  const replies = [];
  for (const payload of session.take()) {
    // With a file size limit of zero, every write fails as it does on a full disk.
    const options = { env: box.env, input: JSON.stringify(payload) };
    const { code, stdout, stderr } = await exec(
      'sh',
      ['-c', 'ulimit -f 0; exec "$@"', 'sh', process.execPath, HOOK],
      options,
    );
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    replies.push(stdout);
  }
  expect(replies.join('')).not.toContain('Saved');
  expect(replies.at(-1)).toContain('cannot be written');

  expect((await box.hook(session.payloads.at(-2))).systemMessage).toMatch(/^Saved/);
  expect(comparable(await box.records())).toEqual(comparable(await importedAlone(transcript)));
  expectSound(box);
});

test('payloads that come twice and backwards give the records of the transcript', async () => {
  const box = sandbox();
  const session = repair(claudeSession({ cwd: box.repository() }));
  const transcript = session.write(box.home);
  for (const payload of [...session.payloads.toReversed(), ...session.payloads]) await box.hook(payload);
  const records = await box.records();
  expect(comparable(records)).toEqual(comparable(await importedAlone(transcript)));
  expect(lessons(records)).toMatchObject([{ recurrence: 1, status: 'resolved' }]);
});

test("a subagent's transcript that met a lock is read later", async () => {
  const box = sandbox();
  const cwd = box.repository();
  const subagent = claudeSession({ cwd })
    .prompt('Look into the total')
    .text(analysis())
    .read('src/cart.js')
    .stop('Done.');
  for (const row of subagent.rows) Object.assign(row, { isSidechain: true, agentId: 'a1' });
  const stopped = {
    agent_id: 'a1',
    agent_type: 'Explore',
    agent_transcript_path: subagent.write(box.home),
    last_assistant_message: 'Done.',
  };
  const holder = openStore(box.data);
  holder.exec('BEGIN IMMEDIATE');
  await box.hook({ session_id: subagent.id, cwd, hook_event_name: 'SubagentStop', ...stopped });
  holder.close();
  expect(ofKind(await box.records(), 'response').map(({ text }) => text)).toEqual([analysis(), 'Done.']);
});
