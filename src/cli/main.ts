import type { Environment } from '../memory/environment.ts';
import { loadCommands } from './commands.ts';
import { runCommands } from './run.ts';

export async function runCli(args: string[], environment: Environment): Promise<void> {
  const line = args.length > 0 ? args : ['overview'];
  await runCommands(await loadCommands(line[0]), line, environment);
}
