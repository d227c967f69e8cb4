/** Whose worktree a folder was, noted for excluded projects: once it is removed, nothing else tells an import. */

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { idOf } from '../memory/ids.ts';
import { readTextIfPresent, replaceFile } from './files.ts';

function notePath(home: string, folder: string): string {
  return join(home, 'worktrees', idOf(folder));
}

export function noteWorktree(home: string, folder: string, mainRoot: string): void {
  if (!existsSync(notePath(home, folder))) replaceFile(notePath(home, folder), mainRoot);
}

export function formerMainRoot(home: string, folder: string): string | null {
  return readTextIfPresent(notePath(home, folder));
}
