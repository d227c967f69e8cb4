import { chmodSync, cpSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMAND, exec, sandbox } from '../support/sandbox.ts';
import { fire, jsonIn, promptsIn } from './installed.ts';

/** An installation whose Node has since been removed. */
async function withNodeGone() {
  const box = sandbox();
  await box.must(['install']);
  const link = join(box.data, 'jotkeep-runtime/node');
  rmSync(link);
  symlinkSync(join(box.home, '.nvm/versions/node/v20.12.0/bin/node'), link);
  return { ...box, link };
}

test('hooks and the server outlive the npx cache that they were installed from', async () => {
  const box = sandbox();
  const cache = join(box.home, '.npm/_npx');
  cpSync(dirname(COMMAND), cache, { recursive: true });
  expect((await exec(process.execPath, [join(cache, 'jotkeep.cjs'), 'install'], { env: box.env })).code).toBe(0);
  rmSync(cache, { recursive: true });

  await fire(box, 'UserPromptSubmit', { prompt: 'Still here?' });
  expect(await promptsIn(box)).toEqual(['Still here?']);
  expect((await box.run(['doctor'])).code).toBe(0);
});

test("a project's own Node is not used", async () => {
  const box = sandbox();
  await box.must(['install']);
  const other = box.write('project/bin/node', '#!/bin/sh\necho "Node 14" >&2; exit 1');
  chmodSync(other, 0o755);
  const env = { PATH: dirname(other) };

  expect(await fire(box, 'SessionStart', {}, { env })).toEqual({});
  await fire(box, 'UserPromptSubmit', { prompt: 'In an old project' }, { env });
  expect(await promptsIn(box)).toEqual(['In an old project']);
});

test('when Node has moved, the next session finds another, says so once, and is recorded', async () => {
  const box = await withNodeGone();
  expect((await fire(box, 'SessionStart', {}, box)).systemMessage).toContain('is gone');
  expect(realpathSync(box.link)).toBe(process.execPath);
  expect(await fire(box, 'SessionStart', { session_id: 'two' }, box)).toEqual({});

  await fire(box, 'UserPromptSubmit', { prompt: 'After the move' });
  expect(await promptsIn(box)).toEqual(['After the move']);
});

test('with no Node at all, a session is told so, its hooks stay quiet, and it resumes once there is one', async () => {
  const box = await withNodeGone();
  // This machine may have a Node in one of the usual places.
  const finder = join(dirname(box.link), 'find-node.sh');
  writeFileSync(finder, readFileSync(finder, 'utf8').replaceAll(/ \/\S+\/bin\/node/g, ''));

  expect((await fire(box, 'SessionStart')).systemMessage).toContain('cannot find Node');
  expect(await fire(box, 'UserPromptSubmit', { prompt: 'Unrecorded' })).toEqual({});
  expect((await fire(box, 'SessionStart', {}, box)).systemMessage).toContain(process.execPath);
});

test('a missing hook is reported when the next session starts, once', async () => {
  const box = sandbox();
  await box.must(['install']);
  const { hooks } = jsonIn(box, '.claude/settings.json');
  box.write('.claude/settings.json', JSON.stringify({ hooks: { ...hooks, Stop: [] } }));

  expect((await fire(box, 'SessionStart')).systemMessage).toMatch(/hook for Stop is missing.*doctor --fix/);
  expect(await fire(box, 'SessionStart', { session_id: 'two' })).toEqual({});
});

test("the plugin's hook works alone, and stands down beside an installation", async () => {
  const box = sandbox();
  const asPlugin = { env: { CLAUDE_PLUGIN_ROOT: dirname(dirname(COMMAND)) } };
  const prompt = (text) => ({ hook_event_name: 'UserPromptSubmit', session_id: 'one', cwd: box.home, prompt: text });
  await box.hook(prompt('Alone'), asPlugin);
  await box.must(['install']);
  await box.hook(prompt('Stood down'), asPlugin);
  // A session that some other plugin started inherits the variable.
  await fire(box, 'UserPromptSubmit', { prompt: 'Installed' }, asPlugin);
  expect((await promptsIn(box)).sort()).toEqual(['Alone', 'Installed']);
});
