import { UserError } from '../../memory/errors.ts';
import type { CommandDefinition } from '../definition.ts';
import { hostOption } from '../host-option.ts';

export const command: CommandDefinition = {
  summary: 'Handle one hook payload from standard input',
  details:
    'The agent calls this; `jotkeep install` arranges that. It prints one JSON object or nothing, and always exits 0.',
  options: [hostOption('the agent that sent the payload').default('claude')],
  examples: { 'jotkeep hook < payload.json': 'Replay a payload' },
  // The launcher answers hooks itself, without loading the command line, so this entry is for help.
  run(): void {
    throw new UserError('`hook` has to be the first argument.', 'Run `jotkeep hook`.');
  },
};
