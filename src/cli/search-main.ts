/** `search` has a bundle of its own, since reading that of every command would be a good part of its time. */

import type { Environment } from '../memory/environment.ts';
import { command } from './commands/search.ts';
import { runCommands } from './run.ts';

export function runCli(args: string[], environment: Environment): Promise<void> {
  return runCommands([{ name: 'search', group: '', definition: command }], args, environment);
}
