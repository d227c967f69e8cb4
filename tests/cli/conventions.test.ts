import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildProgram, loadCommands } from '../../src/cli/program.ts';
import { Terminal } from '../../src/cli/terminal/terminal.ts';
import { CHECKOUT, COMMAND, exec, sandbox } from '../support/sandbox.ts';
import { hasTerminal, onTerminal, shop } from './shop.ts';

const ESCAPE = '\u001b';

test('help lists every command, and a command explains itself with examples', async () => {
  const box = sandbox();
  const help = await box.must(['--help']);
  for (const { name } of await loadCommands()) expect(help).toMatch(new RegExp(`^  ${name} `, 'm'));
  expect(await box.must(['help', 'forget'])).toMatch(/--dry-run.*Examples:\n {2}jotkeep forget/s);
  expect(await box.must(['hook', '--help'])).toContain('--host');
  expect(await box.must(['--version'])).toBe(`${JSON.parse(readFileSync(join(CHECKOUT, 'package.json'))).version}\n`);
});

test('every example is a line that its command accepts', async () => {
  const environment = { home: '/', userHome: '/', cwd: '/', variables: {} };
  const terminal = new Terminal(() => process.stderr, environment);
  for (const { name, definition } of await loadCommands()) {
    expect(Object.keys(definition.examples), name).not.toEqual([]);
    for (const line of Object.keys(definition.examples)) {
      const typed = line.replace(/^.*?\bjotkeep\b| [<>|] .*/g, '');
      const words = (typed.match(/'[^']*'|"[^"]*"|\S+/g) ?? [name]).map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
      const runs = [];
      const listed = { name, group: '', definition: { ...definition, run: () => runs.push(line) } };
      await buildProgram([listed], { environment, out: terminal, err: terminal }).parseAsync(words, { from: 'user' });
      expect(runs).toEqual([line]);
    }
  }
});

test('the manual says what the definitions say', async () => {
  const { code, stderr } = await exec(process.execPath, ['scripts/docs.mjs', '--check'], { cwd: CHECKOUT });
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
});

test.each([
  [['sesions'], 'Did you mean sessions?'],
  [['rm', 'abc'], 'Did you mean forget?'],
  [['list', '--al'], 'Did you mean --all?'],
  [['list', '--limit', '0'], 'Give a whole number'],
  [['list', '--type', 'bug'], 'Use one of: saved'],
  [['list', '--since', 'whenever'], 'is not a date'],
  [['list', '--all', '--project', '.'], 'cannot be used with'],
  [['show'], '`jotkeep show --help`'],
  [['show', 'zzzz'], 'No record has the id "zzzz"'],
  [['score', 'gone.md'], 'gone.md: no such file or directory.\n  Check the path.'],
  [[`${ESCAPE}[2Jwipe`], "Unknown command 'wipe'"],
])('%j fails with a cause and a remedy, and no stack', async (args, words) => {
  const { code, stdout, stderr } = await sandbox().run(args);
  expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
  expect(stderr).toContain(words);
  expect(stderr).toMatch(/^✗ .+\n {2}\S.+\n$/);
});

test('faults in the settings and in the data folder are explained', async () => {
  const box = sandbox();
  box.settings({ responses: { saveat: 3 } });
  expect(await box.run(['list'])).toMatchObject({ code: 1, stderr: expect.stringContaining('responses.saveat') });
  const env = { JOTKEEP_HOME: box.write('a-file', '') };
  const { code, stderr } = await box.run(['list'], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^✗ .*a-file.*\n {2}.+\n$/);
});

test('a first look says where to start, and leaves nothing behind', async () => {
  const box = sandbox();
  expect(await box.must([])).toMatch(/Nothing is stored yet.*jotkeep demo.*jotkeep install.*jotkeep import/s);
  expect(existsSync(box.data)).toBe(false);
  expect(await box.run(['list'])).toMatchObject({ code: 0, stdout: '', stderr: expect.stringContaining('install') });
  expect(await box.json(['failures'])).toEqual([]);
});

test('a pipe gets no colour unless it is forced, and NO_COLOR has the last word', async () => {
  const { must } = await shop();
  expect(await must(['list'])).not.toContain(ESCAPE);
  expect(await must(['list'], { env: { FORCE_COLOR: '1' } })).toContain(`${ESCAPE}[33m`);
  expect(await must(['list'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).not.toContain(ESCAPE);
});

test.runIf(hasTerminal)('a terminal gets colour, unless NO_COLOR is set', async () => {
  const box = sandbox();
  expect((await onTerminal(box, [])).screen).toContain(`${ESCAPE}[1m`);
  expect((await onTerminal(box, [], { env: { NO_COLOR: '1' } })).screen).not.toContain(ESCAPE);
});

test('large output waits for a slow reader, ends quietly for one that leaves, and fails on a full disk', async () => {
  const story = (session) => {
    for (let count = 0; count < 40; count++) session.prompt(`Part ${count}: ${'ledger entry '.repeat(2000)}`);
    return session;
  };
  const { box, records } = await shop({ story });
  const shell = (rest) =>
    exec('bash', ['-c', `set -o pipefail; "$0" "$1" export ${rest}`, process.execPath, COMMAND], { env: box.env });
  expect(Number((await shell('| (sleep 0.3; wc -l)')).stdout)).toBe(records.length);
  // Node makes a pipe non-blocking when it writes to it, for every program that shares the pipe.
  const sharing = `{ "$0" -e 'process.stdout.write(""); process.kill(process.pid, 9)'; "$0" "$1" export; } 2>&-`;
  const late = await exec('bash', ['-c', `${sharing} | (sleep 0.5; wc -l)`, process.execPath, COMMAND], {
    env: box.env,
  });
  expect(Number(late.stdout)).toBe(records.length);
  expect(await shell('| head -c 1')).toEqual({ code: 0, stdout: '{', stderr: '' });
  if (existsSync('/dev/full')) {
    expect(await shell('> /dev/full')).toMatchObject({ code: 1, stderr: expect.stringContaining('Make room') });
  }
});
