// Runs a command that needs the real agent CLIs: installs the pinned versions, then cuts the command off from
// every network but loopback, where the system allows that.
//
//   node tests/host/support/isolate.mjs COMMAND [ARGUMENT…]
import { execSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const SUITE = resolve(import.meta.dirname, '..');
const RAISE_LOOPBACK = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
const IN_NAMESPACE = ['unshare', process.getuid?.() === 0 ? '-n' : '-rn', 'sh', '-c', RAISE_LOOPBACK, 'sh'];

const manifest = (folder) => {
  const path = join(folder, 'package.json');
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
};
const run = ([file, ...args], stdio) => spawnSync(file, args, { stdio }).status ?? 1;

const pinned = Object.entries(manifest(SUITE).dependencies);
if (pinned.some(([name, version]) => manifest(join(SUITE, 'node_modules', name)).version !== version)) {
  execSync('npm ci --no-audit --no-fund', { cwd: SUITE, stdio: 'inherit' });
}

const isolated = run([...IN_NAMESPACE, 'true'], 'ignore') === 0;
if (!isolated) console.warn('This system allows no network namespace, so the agent CLIs can reach the network.');
process.env.JOTKEEP_AGENTS_INSTALLED = '1';
process.exitCode = run([...(isolated ? IN_NAMESPACE : []), ...process.argv.slice(2)], 'inherit');
