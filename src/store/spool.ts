/** Where events wait while the store cannot take them: a file for each delivery, so that writers never meet. */

import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseJson } from '../memory/json.ts';
import type { Redacted } from '../memory/redacted.ts';
import type { Entry } from '../memory/steps.ts';
import { namesIn, readTextIfPresent, replaceFile } from './files.ts';

const SPOOL_FORMAT = 1;

/** All that one hook has to store. */
export interface Delivery {
  at: string;
  entries: Redacted<Entry>[];
  /** The transcript of the session that it came from. */
  transcript: string | null;
}

export function spoolFolder(home: string): string {
  return join(home, 'spool');
}

export function spool(home: string, delivery: Delivery): void {
  const name = `${Date.now()}-${process.pid}-${process.hrtime.bigint()}.json`;
  replaceFile(join(spoolFolder(home), name), JSON.stringify({ format: SPOOL_FORMAT, ...delivery }));
}

/** Oldest first. `unreadable` files are kept for the user to look at, and never tried again. */
export function spooledFiles(home: string, state: 'waiting' | 'unreadable' = 'waiting'): string[] {
  const ending = state === 'waiting' ? '.json' : '.unreadable';
  const folder = spoolFolder(home);
  return namesIn(folder)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
}

/** Null if another process has drained it meanwhile, or if it is for a newer jotkeep to read. */
export function readSpooled(path: string): Delivery | null {
  const text = readTextIfPresent(path);
  const content = text === null ? null : (parseJson(text) as Delivery & { format: number });
  return content === null || content.format > SPOOL_FORMAT ? null : content;
}

export function removeSpooled(path: string): void {
  rmSync(path, { force: true });
}

export function markUnreadable(path: string): void {
  renameSync(path, `${path}.unreadable`);
}
