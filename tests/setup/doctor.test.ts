import { appendFileSync, closeSync, existsSync, openSync, rmSync, truncateSync, utimesSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openDatabase } from '../../src/store/sqlite.ts';
import { sandbox } from '../support/sandbox.ts';
import { fire, jsonIn, promptsIn } from './installed.ts';

const SETTINGS = '.claude/settings.json';

/** An installation that has captured one prompt. */
async function inUse() {
  const box = sandbox();
  await box.must(['install']);
  await fire(box, 'UserPromptSubmit', { prompt: 'Why is it slow?' });
  return box;
}

async function doctor(box, flags = [], options = {}) {
  const { code, stdout } = await box.run(['doctor', '--json', ...flags], options);
  const { healthy, findings, fixed } = JSON.parse(stdout);
  expect(code).toBe(healthy ? 0 : 1);
  const problems = findings.filter(({ status }) => status !== 'ok');
  for (const { remedy } of problems) expect(remedy).toBeTruthy();
  return { healthy, findings, fixed, problems, told: JSON.stringify(problems) };
}

const editSettings = (box, change) => box.write(SETTINGS, JSON.stringify(change(jsonIn(box, SETTINGS))));
const inRuntime = (box, name) => join(box.data, 'jotkeep-runtime', name);

function writeTranscript(box, sessionId, prompt) {
  const message = { role: 'user', content: prompt };
  const row = {
    type: 'user',
    uuid: `${sessionId}-1`,
    parentUuid: null,
    sessionId,
    cwd: box.home,
    timestamp: '2026-03-01T10:00:00.000Z',
    message,
  };
  return box.write(`.claude/projects/home/${sessionId}.jsonl`, `${JSON.stringify(row)}\n`);
}

test('a sound installation has no problem, shows when each hook last ran, and gains no record', async () => {
  const box = await inUse();
  const { problems, findings } = await doctor(box);
  expect(problems).toEqual([]);
  expect(findings.find((finding) => finding.last_success).last_success).toMatchObject({
    UserPromptSubmit: expect.stringMatching(/^20\d\d-/),
    Stop: null,
  });
  expect(await box.must(['doctor'])).toMatch(/UserPromptSubmit.*No faults/s);
  expect(await promptsIn(box)).toEqual(['Why is it slow?']);
});

test('--fix does not install where the user has not', async () => {
  const box = sandbox();
  expect(await doctor(box, ['--fix'])).toMatchObject({
    healthy: false,
    told: expect.stringContaining('jotkeep install'),
  });
  expect(existsSync(join(box.home, SETTINGS))).toBe(false);
});

test.each([
  [
    'a missing hook',
    'Missing: the Stop hook',
    (box) => editSettings(box, ({ hooks }) => ({ hooks: { ...hooks, Stop: [] } })),
  ],
  ['a missing server', 'Missing: the MCP server', (box) => box.write('.claude.json', '{}')],
  ['a Node that is gone', 'Node', (box) => rmSync(inRuntime(box, 'node'))],
  ['a deleted copy', 'is missing from', (box) => rmSync(inRuntime(box, ''), { recursive: true })],
  ['a broken hook', 'hook does not work', (box) => truncateSync(inRuntime(box, 'hook-main.cjs'), 1000)],
  ['a broken server', 'server does not work', (box) => truncateSync(inRuntime(box, 'mcp-main.cjs'), 1000)],
])('%s is a fault that --fix mends', async (_, told, harm) => {
  const box = await inUse();
  harm(box);
  expect(await doctor(box)).toMatchObject({ healthy: false, told: expect.stringContaining(told) });
  expect(await doctor(box, ['--fix'])).toMatchObject({ problems: [], fixed: [expect.anything()] });
});

test.each([
  ['invalid host settings', 'not valid JSON', (box) => appendFileSync(join(box.home, SETTINGS), '}')],
  ['comments, which Claude Code cannot read', 'comments', (box) => appendFileSync(join(box.home, SETTINGS), '// x')],
  ['hooks turned off', 'disableAllHooks', (box) => editSettings(box, (all) => ({ ...all, disableAllHooks: true }))],
  ['an invalid setting of ours', 'responses.saveAt', (box) => box.settings({ responses: { saveAt: 'high' } })],
  [
    'hooks that use another data folder',
    'JOTKEEP_HOME',
    (box) => box.must(['install'], { env: { JOTKEEP_HOME: 'other' } }),
  ],
  [
    'a store from a newer release',
    'newer',
    (box) => openDatabase(join(box.data, 'memory.db')).exec('PRAGMA user_version = 99'),
  ],
])('%s is a fault that is left to the user', async (_, told, harm) => {
  const box = await inUse();
  await harm(box);
  expect(await doctor(box, ['--fix'])).toMatchObject({
    healthy: false,
    told: expect.stringContaining(told),
    fixed: [],
  });
});

test('--fix mends several faults at once', async () => {
  const box = await inUse();
  box.write(SETTINGS, '{}');
  rmSync(inRuntime(box, ''), { recursive: true });
  expect(await doctor(box, ['--fix'])).toMatchObject({
    problems: [],
    fixed: [{ check: 'claude' }, { check: 'program' }],
  });
});

test('a copy from another build is a warning, and --fix renews it', async () => {
  const box = await inUse();
  appendFileSync(inRuntime(box, 'hook-main.cjs'), '// an older build');
  expect(await doctor(box)).toMatchObject({ healthy: true, told: expect.stringContaining('another build') });
  expect((await doctor(box, ['--fix'])).problems).toEqual([]);
});

test('a damaged store is set aside, and rebuilt from the transcripts', async () => {
  const box = await inUse();
  writeTranscript(box, 'kept', 'In a transcript');
  await box.must(['import']);
  const path = join(box.data, 'memory.db');
  const database = openDatabase(path);
  const sql = "SELECT (rootpage - 1) * page_size AS at FROM sqlite_schema, pragma_page_size WHERE name = 'steps'";
  const { at } = database.prepare(sql).get();
  database.close();
  const file = openSync(path, 'r+');
  writeSync(file, 'not a page', at);
  closeSync(file);

  expect(await doctor(box)).toMatchObject({ healthy: false, told: expect.stringContaining('damaged') });
  expect(await doctor(box, ['--fix'])).toMatchObject({ healthy: true, told: expect.stringContaining('damaged-') });
  expect(await promptsIn(box)).toEqual(['In a transcript']);
});

test('a held lock is a fault, and --fix stores what waited behind it', async () => {
  const box = await inUse();
  const database = openDatabase(join(box.data, 'memory.db'));
  database.exec('BEGIN IMMEDIATE');
  await fire(box, 'UserPromptSubmit', { prompt: 'Behind the lock' });
  const { problems } = await doctor(box);
  database.close();

  expect(problems).toMatchObject([
    { check: 'store', status: 'fault' },
    { check: 'spool', status: 'warning' },
  ]);
  expect(await doctor(box, ['--fix'])).toMatchObject({ problems: [], fixed: [{ check: 'spool' }] });
});

test('--fix imports a session that the hooks missed, but not one from before install', async () => {
  const box = await inUse();
  utimesSync(writeTranscript(box, 'earlier', 'Before install'), 1000, 1000);
  const missed = writeTranscript(box, 'missed', 'Missed by the hooks');
  expect((await doctor(box)).problems).toMatchObject([{ status: 'fault', details: [missed] }, { status: 'warning' }]);

  await doctor(box, ['--fix']);
  appendFileSync(missed, '{"type":"last-prompt"}\n');
  expect((await doctor(box)).problems).toMatchObject([{ check: 'gaps', status: 'warning' }]);
  expect((await promptsIn(box)).sort()).toEqual(['Missed by the hooks', 'Why is it slow?']);
});

test('a session that is excluded, or in the middle of a turn, is no gap', async () => {
  const box = await inUse();
  await fire(box, 'SessionStart', {
    session_id: 'live',
    transcript_path: join(box.home, '.claude/projects/home/live.jsonl'),
  });
  writeTranscript(box, 'live', 'Under way');
  expect((await doctor(box)).problems).toEqual([]);

  writeTranscript(box, 'private', 'Kept out');
  box.settings({ exclude: { projects: [box.home] } });
  expect((await doctor(box)).problems).toEqual([]);
});

test('errors that hooks logged are shown, each kind once', async () => {
  const box = await inUse();
  await box.hook('{"broken');
  await box.hook('{"broken');
  expect(await doctor(box)).toMatchObject({
    healthy: true,
    problems: [{ check: 'errors', details: [expect.stringContaining('2 times')] }],
  });
});

test('hooks that Codex does not trust yet are a warning, until it has noted each of them', async () => {
  const box = await inUse();
  await box.must(['install', '--host', 'codex']);
  expect(await doctor(box)).toMatchObject({ healthy: true, told: expect.stringContaining('trust') });

  for (const event of Object.keys(jsonIn(box, '.codex/hooks.json').hooks)) {
    const key = `${box.home}/.codex/hooks.json:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:0:0`;
    appendFileSync(join(box.home, '.codex/config.toml'), `[hooks.state."${key}"]\ntrusted_hash = "sha256:0"\n`);
  }
  expect((await doctor(box)).told).not.toContain('trust');
});

test('a data folder that cannot be used is the one fault', async () => {
  const box = sandbox();
  box.write('.jotkeep', 'a file');
  expect((await doctor(box)).findings).toMatchObject([{ check: 'folder', status: 'fault' }]);
});
