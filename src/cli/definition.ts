import type { Option } from 'commander';
import type { Environment } from '../memory/environment.ts';
import type { Terminal } from './terminal/terminal.ts';

export interface Surroundings {
  environment: Environment;
  /** Results go here. */
  out: Terminal;
  /** Progress, warnings and questions go here, so that they never end up in a pipe. */
  err: Terminal;
}

export interface Invocation<Options> extends Surroundings {
  /** What follows the command's name, apart from the options. */
  args: string[];
  options: Options;
}

/** A command, from which its parser, its help and its page of the manual are all made. */
export interface CommandDefinition<Options = object> {
  /** One line for the list of commands, with no full stop. */
  summary: string;
  /** Paragraphs for its own help. */
  details?: string;
  /** Descriptions by syntax, such as `<id>` or `[paths...]`. */
  arguments?: Record<string, string>;
  options?: Option[];
  /** What each line does, by the line as it is typed. */
  examples: Record<string, string>;
  /** Throws a `UserError` for a fault that the user can put right. It may set `process.exitCode`. */
  run(invocation: Invocation<Options>): void | Promise<void>;
}
