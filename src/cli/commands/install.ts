import type { HostName } from '../../memory/records.ts';
import { HOSTS } from '../../setup/definitions.ts';
import { install } from '../../setup/install.ts';
import type { CommandDefinition, Invocation } from '../definition.ts';
import { hostOption } from '../host-option.ts';
import { historyFolders, importWithProgress, printImportReport } from '../importing.ts';
import { canAsk, confirm } from '../terminal/confirm.ts';
import { outcomeTable } from '../views/outcomes.ts';

interface Options {
  host: HostName;
}

export const command: CommandDefinition<Options> = {
  summary: 'Wire the hooks, /dump and the MCP server into an agent',
  details:
    "Everything else in the agent's settings stays as it is, and if one of its files is invalid, none is changed. " +
    'It is safe to repeat. On a terminal, it offers to import past sessions.',
  options: [hostOption('the agent').default('claude')],
  examples: {
    'jotkeep install': 'For Claude Code',
    'jotkeep install --host codex': 'For Codex, with the same memory',
  },
  async run(invocation): Promise<void> {
    const { environment, options, out } = invocation;
    const { title } = HOSTS[options.host];
    const { outcomes, obstacles, isFirst } = install(environment, options.host);
    const changed = outcomes.some(({ action }) => action !== 'unchanged' && action !== 'theirs');

    out.say(changed ? `Installed jotkeep for ${title}.` : `jotkeep is already installed for ${title}.`, 'bold');
    out.print(outcomeTable(out, outcomes));
    for (const { cause, remedy } of obstacles) out.warn(`${cause} ${remedy}`);
    if (!isFirst) return;
    out.say(`New ${title} sessions will be remembered in ${out.path(environment.home)}.`);
    await offerImport(invocation);
  },
};

async function offerImport(invocation: Invocation<Options>): Promise<void> {
  const { environment, options, out, err } = invocation;
  const folders = historyFolders(environment, options.host);
  if (folders.length > 0 && canAsk(err) && (await confirm('Import your past sessions too?', true))) {
    printImportReport(invocation, await importWithProgress(invocation, folders));
  } else out.say('`jotkeep import` reads past sessions, and `jotkeep doctor` checks that all is well.');
}
