import type { HostName } from '../../memory/records.ts';
import { HOSTS } from '../../setup/definitions.ts';
import { uninstall } from '../../setup/install.ts';
import type { CommandDefinition } from '../definition.ts';
import { hostOption } from '../host-option.ts';
import { outcomeTable } from '../views/outcomes.ts';

export const command: CommandDefinition<{ host: HostName }> = {
  summary: 'Take out of an agent exactly what install put in',
  details: 'Your memory and the saved responses stay.',
  options: [hostOption('the agent').default('claude')],
  examples: {
    'jotkeep uninstall': 'From Claude Code',
    'jotkeep uninstall --host gemini': 'From Gemini CLI',
  },
  run({ environment, options: { host }, out }): void {
    const { title } = HOSTS[host];
    const outcomes = uninstall(environment, host);
    if (outcomes.length === 0) {
      out.say(`jotkeep is not installed for ${title}, so nothing was changed.`);
      return;
    }
    out.say(`Uninstalled jotkeep from ${title}.`, 'bold');
    out.print(outcomeTable(out, outcomes));
    out.say(`Your memory is still in ${out.path(environment.home)}. To erase it, delete that folder.`);
  },
};
