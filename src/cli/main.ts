import { CommanderError } from 'commander';
import type { Environment } from '../memory/environment.ts';
import { hasCode } from '../memory/errors.ts';
import { explainFault } from './faults.ts';
import { buildProgram, loadCommands } from './program.ts';
import { openOutput } from './terminal/output.ts';
import { Terminal } from './terminal/terminal.ts';

export async function runCli(args: string[], environment: Environment): Promise<void> {
  // With nowhere left to say so, a failure to write a warning must not stop the work.
  const err = new Terminal(() => openOutput('stderr', () => undefined), environment);
  const report = (error: unknown): void => {
    const { message, remedy } = explainFault(error, environment.home);
    err.fail(message, remedy);
    if (environment.variables.JOTKEEP_DEBUG) console.error(error);
    process.exitCode = 1;
  };
  const giveUp = (error: unknown): never => {
    // A reader such as `head` has had enough, which is no fault.
    if (!hasCode(error, 'EPIPE')) report(error);
    process.exit();
  };
  const out = new Terminal(() => openOutput('stdout', giveUp), environment);

  try {
    const isBare = args.length === 0 || /^(?:-[ap]|--all|--project|--json)/.test(args[0] ?? '');
    const line = isBare ? ['overview', ...args] : args;
    await buildProgram(loadCommands(line[0]), { environment, out, err }).parseAsync(line, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode;
    else report(error);
  }
}
