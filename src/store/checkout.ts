/** What git's own files say of a folder. Starting git costs a hook 9 ms, and reading these next to nothing. */

import { realpathSync, statSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { hasCode } from '../memory/errors.ts';
import { readTextIfPresent } from './files.ts';

export interface Checkout {
  /** The top of this working tree, spelt as in the folder that was asked about. */
  root: string;
  /** The top of the repository's main checkout, which outlives a worktree. */
  mainRoot: string;
  gitDir: string;
  /** What all of a repository's worktrees share. */
  commonDir: string;
}

export interface Head {
  branch: string | null;
  commit: string | null;
}

const COMMIT_PATTERN = /^[0-9a-f]{40,64}$/;

/** The folder with its links resolved, or null if it is not on this machine, or no longer. */
export function realFolder(folder: string): string | null {
  try {
    return isAbsolute(folder) ? realpathSync.native(folder) : null;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EACCES', 'ELOOP', 'ENAMETOOLONG', 'ERR_INVALID_ARG_VALUE')) return null;
    throw error;
  }
}

/** Null outside git, and for a folder that no longer exists. */
export function findCheckout(folder: string): Checkout | null {
  const real = realFolder(folder);
  if (real === null || !statSync(real).isDirectory()) return null;
  for (let root = real, spelt = resolve(folder); ; root = dirname(root), spelt = dirname(spelt)) {
    const gitDir = gitDirAt(root);
    if (gitDir) {
      const commonDir = resolve(gitDir, readTextIfPresent(join(gitDir, 'commondir'))?.trim() ?? '.');
      const mainRoot = commonDir !== gitDir && basename(commonDir) === '.git' ? dirname(commonDir) : root;
      return { root: spelt === root || realFolder(spelt) === root ? spelt : root, mainRoot, gitDir, commonDir };
    }
    if (root === dirname(root)) return null;
  }
}

function gitDirAt(root: string): string | null {
  const marker = join(root, '.git');
  const stats = statSync(marker, { throwIfNoEntry: false });
  if (!stats) return null;
  const gitDir = stats.isDirectory() ? marker : readTextIfPresent(marker)?.match(/^gitdir: (.+?)\r?$/m)?.[1];
  return gitDir && statSync(resolve(root, gitDir, 'HEAD'), { throwIfNoEntry: false }) ? resolve(root, gitDir) : null;
}

export function headOf({ gitDir, commonDir }: Checkout): Head {
  const head = readTextIfPresent(join(gitDir, 'HEAD'))?.trim() ?? '';
  const branch = head.match(/^ref: refs\/heads\/(.+)$/)?.[1];
  // A repository that keeps its references in a reftable has this stand-in for a branch.
  if (branch === '.invalid') return { branch: null, commit: null };
  const commit = branch ? tipOf(commonDir, `refs/heads/${branch}`) : head;
  return { branch: branch ?? null, commit: commit && COMMIT_PATTERN.test(commit) ? commit : null };
}

/** The default branch is the one that clones agree on: another may be an orphan, with a root of its own. */
export function defaultTipOf({ commonDir }: Checkout): string {
  const branches = ['remotes/origin/main', 'remotes/origin/master', 'heads/main', 'heads/master'];
  return (
    branches.map((branch) => tipOf(commonDir, `refs/${branch}`) ?? '').find((tip) => COMMIT_PATTERN.test(tip)) ?? 'HEAD'
  );
}

/** The address of `origin`, the same over SSH and HTTPS, and without any password. */
export function originOf({ commonDir }: Checkout): string | null {
  const address = readTextIfPresent(join(commonDir, 'config'))?.match(
    /^\[remote "origin"\][^[]*?\burl *= *(\S+)/m,
  )?.[1];
  return (
    address
      ?.replace(/^(?:\w+:\/\/)?(?:[^/]*@)?|(?:\.git)?\/?$/g, '')
      .replace(':', '/')
      .toLowerCase() ?? null
  );
}

export function tipOf(commonDir: string, reference: string): string | undefined {
  const loose = readTextIfPresent(join(commonDir, reference));
  if (loose !== null) return loose.trim();
  const packed = readTextIfPresent(join(commonDir, 'packed-refs')) ?? '';
  const end = packed.indexOf(` ${reference}\n`);
  return end < 0 ? undefined : packed.slice(packed.lastIndexOf('\n', end) + 1, end);
}
