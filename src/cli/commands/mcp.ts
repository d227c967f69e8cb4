import { UserError } from '../../memory/errors.ts';
import type { CommandDefinition } from '../definition.ts';

export const command: CommandDefinition = {
  summary: 'Serve memory to an agent over MCP',
  details:
    'Speaks the Model Context Protocol on stdin and stdout, and exits when stdin closes. `jotkeep install` registers ' +
    'it. Its tools are search, get, failures and remember, and they see only the project that it was started in.',
  examples: { 'jotkeep mcp': 'The command to give any other MCP client' },
  // The launcher starts the server itself, from a bundle of its own, so this entry is for help.
  run(): void {
    throw new UserError('`mcp` has to be the only argument.', 'Run `jotkeep mcp`.');
  },
};
