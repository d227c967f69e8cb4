import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LIMITS } from '../../src/memory/limits.ts';
import { logFault, loggedFaults } from '../../src/store/log.ts';
import { spooledFiles } from '../../src/store/spool.ts';
import { HOOK, sandbox, scratch } from '../support/sandbox.ts';
import { analysis, failing, lessons, ofKind, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const starting = (cwd) => claudeSession({ cwd }).hook('SessionStart', { source: 'startup' });

test.each([
  ['nothing', () => '', 'nothing arrived'],
  ['no JSON', () => 'zorblat is not JSON', 'not valid JSON'],
  ['half a payload', () => '{"hook_event_name":"Stop","last_assistant_message":"zorblat', 'not valid JSON'],
  ['a list', () => '[1]', ''],
  ['a tool call with no tool', () => '{"hook_event_name":"PostToolUse","tool_name":["zorblat"]}', 'tool_name'],
  ['deep nesting', () => '['.repeat(100_000), 'nested more than'],
  ['too much', () => 'x'.repeat(LIMITS.rowBytes + 1), 'larger than 64 MiB'],
  [
    'too long an answer',
    () => JSON.stringify({ last_assistant_message: 'x'.repeat(LIMITS.textLength + 1) }),
    'longer than',
  ],
])('%s on standard input is logged without its content, and nothing is printed', async (_, input, cause) => {
  const box = sandbox();
  expect(await box.hook(input())).toEqual({});
  expect(loggedFaults(box.data)).toMatchObject([{ message: expect.stringContaining(cause) }]);
  expect(box.filesHolding('zorblat')).toEqual([]);
});

test('an unknown event is ignored, and an unknown host is logged', async () => {
  const box = sandbox();
  expect(await box.hook({ hook_event_name: 'FromTheFuture', session_id: 's' })).toEqual({});
  expect(loggedFaults(box.data)).toEqual([]);
  expect(await box.run(['hook', '--host', 'emacs'], { input: '{}' })).toEqual({ code: 0, stdout: '', stderr: '' });
  expect(loggedFaults(box.data)[0].message).toContain('emacs');
});

test.each([
  ['nothing', '', 0],
  ['a whole payload', '{"hook_event_name":"UserPromptSubmit","session_id":"s","prompt":"Add coupons"}\n', 1],
])('standard input that never closes, after %s', async (_, input, prompts) => {
  const box = sandbox();
  const hook = spawn(process.execPath, [HOOK], { env: box.env, cwd: box.home });
  hook.stdin.write(input);
  expect(await once(hook, 'exit')).toEqual([0, null]);
  expect(ofKind(await box.records(), 'prompt')).toHaveLength(prompts);
});

test('simpler payloads are accepted, through the command too', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const call = {
    hook_event_name: 'post_tool_use',
    tool_name: 'Bash',
    tool_input: { command: 'npm test' },
    tool_response: failing(),
  };
  for (const payload of [call, call, { last_assistant_message: analysis() }])
    await box.must(['hook'], { cwd, input: JSON.stringify(payload) });
  const records = await box.records();
  expect(lessons(records)).toMatchObject([{ recurrence: 2, project: expect.stringMatching(/^git:/) }]);
  expect(ofKind(records, 'response')[0].file).toContain(join(cwd, 'responses'));
});

test('broken text comes out well formed everywhere', async () => {
  const box = sandbox();
  const junk = `\u0000\u001b[31m\u001b]0;title\u0007\ud83d ${'🙂'.repeat(3000)}`;
  const session = claudeSession({ cwd: box.repository() })
    .prompt(`x${junk}`)
    .bashFails('make', `error: ${junk}`)
    .edit('a.js', 'a', junk);
  const reply = await play(box, session.stop(`${analysis(junk.slice(0, 201))}${junk}`));
  const records = await box.records();
  const texts = [readFileSync(ofKind(records, 'response')[0].file, 'utf8')];
  JSON.stringify([reply, records], (_, value) => (typeof value === 'string' && texts.push(value) ? '' : value));
  expect(texts.filter((text) => !text.isWellFormed() || text.includes('\u0000') || text.includes('\u001b'))).toEqual(
    [],
  );
});

test('a store that cannot be opened breaks nothing, is reported once, and its events wait', async () => {
  const box = sandbox();
  const cwd = box.repository();
  mkdirSync(join(box.data, 'memory.db'), { recursive: true });
  expect(await play(box, repair(claudeSession({ cwd })))).toEqual({});
  expect(spooledFiles(box.data)).toHaveLength(6);
  expect((await play(box, starting(cwd))).systemMessage).toMatch(/cannot be written.*jotkeep doctor/);
  expect(await play(box, starting(cwd))).toEqual({});
});

test('a data folder that cannot be made breaks nothing', async () => {
  const box = sandbox();
  const env = { JOTKEEP_HOME: join(box.write('a-file', ''), 'below') };
  expect(await play(box, repair(claudeSession({ cwd: box.repository() })), { env })).toEqual({});
});

test('invalid settings suspend capture, say why, and lose nothing', async () => {
  const box = sandbox();
  const cwd = box.repository();
  box.write('.jotkeep/settings.json', '{ "exclude": { "project": ["~/clients"] } }');
  await play(box, repair(claudeSession({ cwd })));
  expect((await play(box, starting(cwd))).systemMessage).toContain('no setting named exclude.project.');

  box.write('.jotkeep/settings.json', '\ufeff// Mine\r\n{ "exclude": { "projects": ["~/clients",], }, }');
  expect(await box.records()).toEqual([]);
  await box.must(['import']);
  expect(lessons(await box.records())).toHaveLength(1);
});

test('a spool file or a code cache that was cut short does no harm', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() });
  await play(box, session.read('a.js').read('b.js'));
  for (const name of readdirSync(join(box.data, 'cache'))) truncateSync(join(box.data, 'cache', name), 5000);
  box.write('.jotkeep/spool/1-1-1.json', '{"format":1,"entr');
  await play(box, session.read('c.js'));
  expect(ofKind(await box.records(), 'observation')).toHaveLength(3);
  expect([spooledFiles(box.data).length, spooledFiles(box.data, 'unreadable').length]).toEqual([0, 1]);
});

test('the code cache settles, and still grows for a run that takes a longer path', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() });
  const cache = () => statSync(join(box.data, 'cache', `hook-main.Stop.node${process.versions.node}`));
  for (let turn = 0; turn < 5; turn++) await play(box, session.prompt(`Question ${turn}`).stop(`Answer ${turn}.`));
  const settled = cache();
  await play(box, session.prompt('Question 5').stop('Answer 5.'));
  expect(cache().mtimeMs).toBe(settled.mtimeMs);
  await play(box, repair(session));
  expect(cache().size).toBeGreaterThan(settled.size);
});

test('the log is bounded, and a torn line hides no other', () => {
  const home = scratch();
  for (let count = 0; count < 2000; count++) logFault(home, 'Stop', new Error(`${count} ${'long '.repeat(500)}`));
  appendFileSync(join(home, 'errors.log'), '{"at":"2026');
  logFault(home, 'Stop', 'last');
  expect(readdirSync(home).reduce((sum, name) => sum + statSync(join(home, name)).size, 0)).toBeLessThan(300_000);
  expect(loggedFaults(home).at(-1).message).toBe('last');
});
