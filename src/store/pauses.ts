/** When capture was paused. Past pauses are kept, so that a transcript read later still leaves those times out. */

import { join } from 'node:path';
import { UserError } from '../memory/errors.ts';
import { readTextIfPresent, replaceFile } from './files.ts';

export interface Pause {
  from: string;
  /** Null while it lasts. */
  to: string | null;
}

function pausesPath(home: string): string {
  return join(home, 'pauses.json');
}

export function readPauses(home: string): Pause[] {
  const path = pausesPath(home);
  try {
    return [...JSON.parse(readTextIfPresent(path) ?? '[]')];
  } catch (error) {
    throw new UserError(`${path} cannot be read.`, 'Remove it, and run `jotkeep pause` if you want to.', {
      cause: error,
    });
  }
}

/** Whether capture was paused at this time, or at any point between `since` and it. */
export function isPausedAt(pauses: Pause[], at: string, since: string = at): boolean {
  return pauses.some(({ from, to }) => from <= at && (to === null || since < to));
}

export function isPausedNow(home: string): boolean {
  return isPausedAt(readPauses(home), new Date().toISOString());
}

/** False if it already was so. */
export function setPaused(home: string, paused: boolean, now: string): boolean {
  const pauses = readPauses(home);
  const current = pauses.find(({ to }) => to === null);
  if (paused === Boolean(current)) return false;
  if (current) current.to = now;
  else pauses.push({ from: now, to: null });
  replaceFile(pausesPath(home), JSON.stringify(pauses));
  return true;
}
