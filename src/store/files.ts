import {
  constants,
  copyFileSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { hasCode } from '../memory/errors.ts';

export const OWNER_ONLY_FILE: number = 0o600;

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Null if there is no such file. */
export function readTextIfPresent(path: string): string | null {
  try {
    // Asked first, since absence is common and an exception is slow.
    return statSync(path, { throwIfNoEntry: false }) ? readFileSync(path, 'utf8') : null;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR', 'EISDIR')) return null;
    throw error;
  }
}

export function namesIn(folder: string): string[] {
  try {
    return statSync(folder, { throwIfNoEntry: false }) ? readdirSync(folder).sort() : [];
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return [];
    throw error;
  }
}

/** Replaces a file so that a reader, or a crash, finds the old content or the new and never a part. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  makePrivateFolder(dirname(path));
  withDraft(path, content, (draft) => renameSync(draft, path));
}

/** Creates a file, whole or not at all. False if the name is taken. `finish` may work on the draft first. */
export function createFile(path: string, content: string, finish?: (draft: string) => void): boolean {
  makePrivateFolder(dirname(path));
  try {
    withDraft(path, content, (draft) => {
      finish?.(draft);
      placeIfFree(draft, path);
    });
    return true;
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return false;
    throw error;
  }
}

function placeIfFree(draft: string, path: string): void {
  try {
    linkSync(draft, path);
  } catch (error) {
    // exFAT and some shared folders have no hard links.
    if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS')) throw error;
    copyFileSync(draft, path, constants.COPYFILE_EXCL);
  }
}

export const DRAFT_PATTERN: string = '.jotkeep-*.tmp';

function withDraft(path: string, content: string | Uint8Array, place: (draft: string) => void): void {
  const draft = join(dirname(path), DRAFT_PATTERN.replace('*', `${process.pid}-${Date.now()}`));
  try {
    writeFileSync(draft, content, { mode: OWNER_ONLY_FILE });
    place(draft);
  } finally {
    rmSync(draft, { force: true });
  }
}
