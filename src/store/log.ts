/** What hooks leave for `doctor`: their faults, and when each last succeeded. Files, so they work without the store. */

import { appendFileSync, renameSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, messageOf } from '../memory/errors.ts';
import type { HostName } from '../memory/records.ts';
import { clip } from '../memory/text.ts';
import { redactText } from '../redact/text.ts';
import { createFile, makePrivateFolder, namesIn, OWNER_ONLY_FILE, readTextIfPresent } from './files.ts';

/** The log and its one predecessor are each about this large at most. */
const LOG_BYTES = 128 * 1024;

interface LoggedFault {
  at: string;
  /** What was being done, such as a hook event's name. */
  during: string;
  message: string;
}

interface Heartbeat {
  host: string;
  event: string;
  at: string;
}

export function logPath(home: string): string {
  return join(home, 'errors.log');
}

/** Never throws. */
export function logFault(home: string, during: string, error: unknown): void {
  const path = logPath(home);
  const [safeDuring, message] = [during, messageOf(error)].map((text) => clip(redactText(text), 500));
  try {
    makePrivateFolder(home);
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES) renameSync(path, `${path}.1`);
    const line = JSON.stringify({ at: new Date().toISOString(), during: safeDuring, message });
    appendFileSync(path, `${line}\n`, { mode: OWNER_ONLY_FILE });
  } catch {
    // With not even the log to write to, there is nowhere left to say so.
    return;
  }
}

/** Oldest first. A line that a full disk cut short is passed over. */
export function loggedFaults(home: string): LoggedFault[] {
  const text = [`${logPath(home)}.1`, logPath(home)].map((path) => readTextIfPresent(path) ?? '').join('');
  const whole = /\{"at":"[^"]*","during":"(?:[^"\\\n]|\\.)*","message":"(?:[^"\\\n]|\\.)*"\}$/gm;
  return Array.from(text.matchAll(whole), ([line]) => JSON.parse(line));
}

/** Notes that a hook succeeded just now, as the time of an empty file. */
export function beat(home: string, host: HostName, event: string): void {
  const path = join(home, 'heartbeats', `${host}.${event.replace(/\W/g, '')}`);
  const now = new Date();
  try {
    utimesSync(path, now, now);
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error;
    createFile(path, '');
  }
}

export function heartbeats(home: string): Heartbeat[] {
  const folder = join(home, 'heartbeats');
  return namesIn(folder).flatMap((name) => {
    const [host, event] = name.split('.');
    return host && event ? [{ host, event, at: statSync(join(folder, name)).mtime.toISOString() }] : [];
  });
}
