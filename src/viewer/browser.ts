import { spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Environment } from '../memory/environment.ts';
import { replaceFile } from '../store/files.ts';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

/**
 * Anyone on the machine can read a process's arguments, so the browser is not given the address, which holds the key.
 * It is given a file that only the user can read and that leads there. Returns a function that removes the file.
 */
export function openBrowser(address: string, { home, variables }: Environment, onFailure: () => void): () => void {
  const path = join(home, `viewer-${new URL(address).port}.html`);
  replaceFile(
    path,
    `<!doctype html><meta http-equiv="refresh" content="0; url=${address}"><a href="${address}">Open jotkeep</a>\n`,
  );
  spawn(OPENERS[process.platform] ?? 'xdg-open', [path], { detached: true, stdio: 'ignore', env: variables })
    .on('error', onFailure)
    // Explorer exits 1 even when it has opened the file.
    .on('exit', (code) => code && process.platform !== 'win32' && onFailure())
    .unref();
  return () => rmSync(path, { force: true });
}
