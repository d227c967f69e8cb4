import { execFileSync, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CHECKOUT = resolve(import.meta.dirname, '../..');
export const COMMAND = join(CHECKOUT, 'dist/jotkeep.cjs');
export const HOOK = join(CHECKOUT, 'dist/hook.cjs');

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'jotkeep-test-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function exec(file, args, { input = '', ...options } = {}) {
  return new Promise((done, fail) => {
    const child = spawn(file, args, options);
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'])
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    child.on('error', fail).on('close', (code) => done({ ...output, code }));
    // A program may exit without reading its input.
    child.stdin.on('error', () => undefined).end(input);
  });
}

/** A scratch home with an emptied environment, and the built program to run in it. */
export function sandbox({ root = scratch(), homeName = 'home' } = {}) {
  const home = join(root, homeName);
  const data = join(home, '.jotkeep');
  mkdirSync(home, { recursive: true });
  const env = { HOME: home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, LANG: 'C.UTF-8' };

  const node = (args, options = {}) =>
    exec(process.execPath, args, { cwd: home, ...options, env: { ...env, ...options.env } });
  const run = (args, options) => node([COMMAND, ...args], options);
  const must = async (args, options) => {
    const result = await run(args, options);
    if (result.code !== 0) throw new Error(`jotkeep ${args.join(' ')} exited ${result.code}: ${result.stderr}`);
    return result.stdout;
  };
  const git = (cwd, ...args) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const write = (path, content) => {
    const file = resolve(home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content);
    return file;
  };

  return {
    home,
    data,
    env,
    run,
    must,
    git,
    write,
    json: async (args, options) => JSON.parse(await must([...args, '--json'], options)),
    records: async () => jsonLines(await must(['export', '--all'])),
    settings: (values) => write(join(data, 'settings.json'), JSON.stringify(values)),

    /** Sends one payload to the hook bundle, and returns what it printed: `{}` for nothing. */
    async hook(payload, { args = [], ...options } = {}) {
      const input = typeof payload === 'string' ? payload : JSON.stringify(payload);
      const { code, stdout, stderr } = await node([HOOK, ...args], { ...options, input });
      if (code !== 0 || stderr) throw new Error(`the hook exited ${code}: ${stderr}`);
      return stdout.trim() ? JSON.parse(stdout) : {};
    },

    /** A repository with one commit, which differs from that of any other name. */
    repository(name = 'shop') {
      const folder = dirname(write(join(name, 'README.md'), `# ${name}\n`));
      git(folder, 'init', '--quiet', '--initial-branch=main');
      git(folder, 'add', '.');
      git(folder, 'commit', '--quiet', '--message', `Start ${name}`);
      return folder;
    },

    /** The files under the home whose name or bytes hold the text, in any case. */
    filesHolding(text, folder = home) {
      const needle = text.toLowerCase();
      return readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => join(entry.parentPath, entry.name))
        .filter((path) => `${path}\n${readFileSync(path, 'utf8')}`.toLowerCase().includes(needle));
    },
  };
}
