import { join } from 'node:path';
import type { HostName } from '../memory/records.ts';

/** The folder, within the data folder, that holds the copy of the program which hosts run. It also marks our entries. */
export const RUNTIME_NAME: string = 'jotkeep-runtime';

export interface Runtime {
  folder: string;
  hook: string;
  command: string;
  /** A link to Node, so that no host's settings have to change when Node moves. */
  node: string;
  /** A script that runs Node even when that link is dead. */
  finder: string;
}

export function runtimeIn(home: string): Runtime {
  const folder = join(home, RUNTIME_NAME);
  return {
    folder,
    hook: join(folder, 'hook.cjs'),
    command: join(folder, 'jotkeep.cjs'),
    node: join(folder, 'node'),
    finder: join(folder, 'find-node.sh'),
  };
}

/** Holds the time from which a host's sessions were meant to be captured. */
export function installedAtPath(home: string, host: HostName): string {
  return join(home, `installed-at.${host}`);
}

/** The folder of the running bundle: a package's `dist`, or an installed copy of it. */
export function programFolder(): string {
  return __dirname;
}
