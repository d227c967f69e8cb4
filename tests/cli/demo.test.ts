import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, sandbox, scratch } from '../support/sandbox.ts';

test("without git, the demo ends with the first session's fix, and leaves nothing", async () => {
  const box = sandbox();
  const TMPDIR = scratch();
  const { code, stdout, stderr } = await box.run(['demo'], { env: { TMPDIR, PATH: '' } });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  expect(stdout).toMatch(/Saved → responses.RESPONSE_.*saved answer.*decision.*resolved failure/s);
  expect(stdout.split('Before its next step')[1]).toMatch(/getUTCMonth.*Did not work.*Date\.parse/s);
  expect(stdout).not.toMatch(/since (changed|deleted)/);
  expect([...readdirSync(TMPDIR), ...readdirSync(box.home)]).toEqual([]);
});

test('an interrupted demo cleans up too', async () => {
  const TMPDIR = scratch();
  const child = spawn(process.execPath, [COMMAND, 'demo'], { env: { ...sandbox().env, TMPDIR } });
  let screen = '';
  child.stdout.on('data', (text) => {
    screen += text;
    if (screen.includes('npm test') && !child.killed) child.kill('SIGINT');
  });
  expect((await once(child, 'close'))[0]).toBe(130);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test('a kept demo has enough to browse', async () => {
  const box = sandbox();
  const [, JOTKEEP_HOME] = (await box.must(['demo', '--keep'], { env: { TMPDIR: scratch() } })).match(/HOME=(\S+)/);
  const json = (...args) => box.json([...args, '--all'], { env: { JOTKEEP_HOME } });
  expect(await json('sessions')).toHaveLength(6);
  expect(await json('list', '--type', 'saved')).toHaveLength(4);
  expect(await json('failures', '--resolved')).toContainEqual(
    expect.objectContaining({
      recurrence: 3,
      fix: expect.objectContaining({ summary: expect.stringContaining('migrate') }),
    }),
  );
  expect((await json('search', 'a cent short'))[0].title).toContain('cent');
});
