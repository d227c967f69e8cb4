import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { fire } from '../setup/installed.ts';
import { CHECKOUT, exec, sandbox } from '../support/sandbox.ts';

const ANSWER = `## Why the export times out

The export is slow because every row runs its own query for the customer, so the time grows with the square of the table.
One join fetches the same data at once, and the trade-off is only a wider row in memory while the file is written.

\`\`\`sql
SELECT orders.*, customers.name FROM orders JOIN customers ON customers.id = orders.customer_id;
\`\`\``;

/** npm keeps the user's own configuration, such as the registry, but not that of the script which runs these tests. */
const NPM_ENVIRONMENT = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_(local_|global_)?prefix)|INIT_CWD)/.test(name),
  ),
);
NPM_ENVIRONMENT.PATH = process.env.PATH.split(':')
  .filter((folder) => !folder.endsWith('node_modules/.bin'))
  .join(':');

const run = (cwd, file, ...args) =>
  execFileSync(file, args, { cwd, env: NPM_ENVIRONMENT, encoding: 'utf8', stdio: 'pipe' });
const npm = (cwd, ...args) => run(cwd, 'npm', '--no-audit', '--no-fund', '--prefer-offline', ...args);

const sources = { clone: '', git: '', tarball: '' };

beforeAll(() => {
  // A repository of the files as they are now, committed or not, with nothing built or installed.
  const root = mkdtempSync(join(tmpdir(), 'jotkeep-package-'));
  const clone = join(root, 'jotkeep');
  const files = run(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(CHECKOUT, name)))) {
    cpSync(join(CHECKOUT, file), join(clone, file));
  }
  run(clone, 'git', 'init', '--quiet');
  run(clone, 'git', 'add', '.');
  run(
    clone,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '--quiet',
    '--message',
    'All',
  );

  npm(clone, 'install');
  const tarball = join(root, npm(clone, 'pack', '--silent', '--pack-destination', root).trim());
  Object.assign(sources, { clone, tarball, git: `git+${pathToFileURL(clone)}` });
  return () => rmSync(root, { recursive: true });
}, 600_000);

test('`npm install && npm start` plays the demo, and leaves the clone clean', async () => {
  const { code, stdout } = await exec('npm', ['start'], { cwd: sources.clone, env: sandbox().env });
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('Saved →') });
  expect(run(sources.clone, 'git', 'status', '--short')).toBe('');
});

test('the tarball holds the program, the plugin and the notices of what is bundled, and no source', () => {
  const names = run(tmpdir(), 'tar', '-tzf', sources.tarball).trim().split('\n');
  const outsideDist = names
    .filter((name) => !name.startsWith('package/dist/'))
    .map((name) => name.slice('package/'.length));
  expect(outsideDist.sort()).toEqual(['.claude-plugin/plugin.json', 'LICENSE', 'README.md', 'package.json']);

  const notices = run(tmpdir(), 'tar', '-xOzf', sources.tarball, 'package/dist/NOTICES.txt');
  for (const name of ['@photostructure/sqlite', 'commander', 'jsonc-parser', 'preact'])
    expect(notices).toContain(`\n${name} `);
});

test.each([
  ['tarball', []],
  ['tarball', ['--global']],
  ['git', []],
  ['git', ['--global', '--install-links']],
])('installed from the %s %j, it captures a session, even once the package is gone', async (source, flags) => {
  const box = sandbox();
  const prefix = join(box.write('tools/package.json', '{}'), '..');
  npm(prefix, 'install', '--prefix', prefix, ...flags, sources[source]);
  const project = box.repository();
  const command = join(prefix, flags.includes('--global') ? 'bin' : 'node_modules/.bin', 'jotkeep');
  const jotkeep = (...args) => execFileSync(command, args, { cwd: project, env: box.env, encoding: 'utf8' });

  jotkeep('install');
  const failing = {
    tool_name: 'Bash',
    tool_input: { command: 'make deploy' },
    error: 'Exit code 2\nmake: *** No rule to make target',
  };
  await fire(box, 'PostToolUseFailure', { cwd: project, ...failing });
  expect(JSON.parse(jotkeep('search', 'deploy', '--json'))).toContainEqual(
    expect.objectContaining({ type: 'failed_attempt' }),
  );
  expect(JSON.parse(jotkeep('doctor', '--json')).healthy).toBe(true);

  rmSync(prefix, { recursive: true });
  expect((await fire(box, 'Stop', { cwd: project, last_assistant_message: ANSWER })).systemMessage).toContain(
    'Saved →',
  );
  const saved = readdirSync(join(project, 'responses')).find((name) => name.endsWith('.md'));
  expect(readFileSync(join(project, 'responses', saved), 'utf8')).toContain(ANSWER);
});
