import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** All that jotkeep takes from the process. Entry points read it once and pass it down. */
export interface Environment {
  /** jotkeep's data folder. */
  home: string;
  userHome: string;
  cwd: string;
  variables: Readonly<Record<string, string | undefined>>;
}

export function readEnvironment(): Environment {
  const userHome = homedir();
  const home = resolve(process.env.JOTKEEP_HOME || join(userHome, '.jotkeep'));
  return { home, userHome, cwd: currentFolder() ?? userHome, variables: process.env };
}

function currentFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    // It has been deleted, as happens to a worktree while a session is still in it.
    return undefined;
  }
}

export function claudeFolder({ variables, userHome }: Environment): string {
  return resolve(variables.CLAUDE_CONFIG_DIR || join(userHome, '.claude'));
}

/** A path as the user wrote it, where no shell has expanded its `~`. */
export function expandHome(path: string, { userHome }: Environment): string {
  return path.replace(/^~(?=$|[\\/])/, () => userHome);
}
