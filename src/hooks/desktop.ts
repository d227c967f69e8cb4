import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Environment } from '../memory/environment.ts';
import { logFault } from '../store/log.ts';

/** The text is always an argument of its own, never part of a script. */
const NOTIFIERS: Record<string, (title: string, body: string) => string[]> = {
  // Notification servers read the body as markup.
  'notify-send': (title, body) => [
    '--app-name=jotkeep',
    '--',
    title,
    body.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  ],
  osascript: (title, body) => [
    ...['on run argv', 'display notification (item 2 of argv) with title (item 1 of argv)', 'end run'].flatMap(
      (line) => ['-e', line],
    ),
    title,
    body,
  ],
};

/** Does nothing where there is no program to show it, and does not wait for one that is there. */
export function notifyDesktop(title: string, body: string, { variables, home }: Environment): void {
  const folders = (variables.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  for (const [name, argumentsFor] of Object.entries(NOTIFIERS)) {
    const program = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
    if (!program) continue;
    spawn(program, argumentsFor(title, body), { detached: true, stdio: 'ignore' })
      .on('error', (error) => logFault(home, 'sending a notification', error))
      .unref();
    return;
  }
}
