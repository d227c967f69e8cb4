import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { exec } from '../support/sandbox.ts';

const HOOK_FILES = {
  claude: '.claude/settings.json',
  codex: '.codex/hooks.json',
  gemini: '.gemini/settings.json',
};

export const textIn = (box, path) => readFileSync(join(box.home, path), 'utf8');
export const jsonIn = (box, path) => JSON.parse(textIn(box, path));

/** Every file in the home with its bytes, those under `except` aside. */
export function filesOf(box, except = '\0') {
  const entries = readdirSync(box.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => relative(box.home, join(entry.parentPath, entry.name)));
  const kept = paths.filter((path) => !path.startsWith(except));
  return Object.fromEntries(kept.map((path) => [path, readFileSync(join(box.home, path), 'latin1')]));
}

/** Runs an event's installed hook as its host would, by default with nothing on the PATH. */
export async function fire(box, event, fields = {}, { host = 'claude', env = {} } = {}) {
  const { command, args } = jsonIn(box, HOOK_FILES[host]).hooks[event].at(-1).hooks[0];
  const input = JSON.stringify({
    hook_event_name: event,
    session_id: 'one',
    cwd: box.home,
    source: 'startup',
    ...fields,
  });
  const options = { input, cwd: box.home, env: { HOME: box.home, PATH: '/nowhere', ...env } };
  const { code, stdout, stderr } = await (args
    ? exec(command, args, options)
    : exec('/bin/sh', ['-c', command], options));
  if (code !== 0 || stderr) throw new Error(`the ${event} hook exited ${code}: ${stderr}`);
  return stdout.trim() ? JSON.parse(stdout) : {};
}

export async function promptsIn(box, options) {
  const lines = (await box.must(['export', '--all'], options)).split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line)).flatMap(({ kind, text }) => (kind === 'prompt' ? [text] : []));
}
