/** What staleness asks of git: each question once for all records, since starting git takes as long as a recall. */

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Checkout, tipOf } from '../store/checkout.ts';

/** A file that is missing, or has been written since the memory. */
export interface Suspect {
  path: string;
  missing: boolean;
  /** Only named in a text, so it may never have existed. */
  named: boolean;
  since: number;
}

type Git = (...args: string[]) => string;

const GIT_PATIENCE_MS = 400;
/** Work is merged into these, so a memory from one is not made doubtful by a branch that lags behind it. */
const TRUNKS = ['main', 'master', 'trunk', 'develop', 'HEAD'];

/** A checkout or a clone rewrites files without changing them, so a later time alone proves nothing. */
export function changedAmong(git: Git, suspects: Suspect[]): Suspect[] {
  if (suspects.length === 0) return [];
  const paths = (files: Suspect[]): string[] => [...new Set(files.map(({ path }) => path))];
  const since = new Date(Math.min(...suspects.map((file) => file.since))).toISOString();
  const format = ['--format=/%at', '--name-only', '--relative', '--no-renames', '--no-show-signature'];
  const committed = new Map<string, number>();
  let time = 0;
  for (const line of git('log', `--since=${since}`, '--max-count=200', ...format, '--', ...paths(suspects)).split(
    '\n',
  )) {
    if (line.startsWith('/')) time = Number(line.slice(1)) * 1000;
    else committed.set(line, Math.max(time, committed.get(line) ?? 0));
  }
  const rest = suspects.filter(({ path, since }) => (committed.get(path) ?? 0) <= since);
  const dirty =
    rest.length > 0 ? git('diff', '--name-only', '--relative', 'HEAD', '--', ...paths(rest)).split('\n') : [];
  return suspects.filter((file) => !rest.includes(file) || dirty.includes(file.path));
}

/** A branch that no longer exists was most likely squashed and merged, and is not reported. */
export function referencesApart({ commonDir }: Checkout, branch: string): string[] {
  if (!branch || TRUNKS.includes(branch) || /\.\.|[\0\\]|^.{200}/.test(branch)) return [];
  const references = [`refs/heads/${branch}`, `refs/remotes/origin/${branch}`];
  // Only git can read a reftable.
  if (existsSync(join(commonDir, 'reftable'))) return references;
  return references.filter((reference) => tipOf(commonDir, reference) !== undefined);
}

export function unmergedAmong(git: Git, references: string[]): string[] {
  if (references.length === 0) return [];
  const listed = git('for-each-ref', '--no-merged=HEAD', '--format=%(refname)', ...references).split('\n');
  return listed.map((reference) => reference.replace(/^refs\/(?:heads|remotes\/origin)\//, '')).filter(Boolean);
}

/** A git that is missing, slow or refusing tells nothing, and the memory goes unmarked. */
export function gitIn(root: string): Git {
  const options = [
    '--literal-pathspecs',
    '--no-optional-locks',
    '-c',
    'core.fsmonitor=false',
    '-c',
    'core.quotePath=false',
  ];
  let timedOut = false;
  return (...args) => {
    if (timedOut) return '';
    const { status, stdout, error } = spawnSync('git', [...options, ...args], {
      cwd: root,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: GIT_PATIENCE_MS,
      windowsHide: true,
    });
    timedOut = error !== undefined;
    return status === 0 ? stdout : '';
  };
}
