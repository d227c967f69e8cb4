import { Option } from 'commander';
import { hostNamed } from '../../hosts/registry.ts';
import { UserError } from '../../memory/errors.ts';
import { HOST_NAMES, type HostName } from '../../memory/records.ts';
import type { CommandDefinition, Invocation } from '../definition.ts';
import { hostOption } from '../host-option.ts';
import { historyFolders, importWithProgress, printImportReport } from '../importing.ts';
import { jsonOption } from '../options.ts';

interface Options {
  host?: HostName;
  files?: boolean;
  reread?: boolean;
  json?: boolean;
}

export const command: CommandDefinition<Options> = {
  summary: 'Read past sessions, or an export, into memory',
  details:
    'Files are recognised by their content. Importing is safe to repeat and to interrupt: nothing is stored twice, ' +
    'and nothing forgotten comes back. A bad row is counted and the rest is kept. It exits 1 if a whole ' +
    'file cannot be read, or if one that you named is neither a transcript nor an export.',
  arguments: { '[paths...]': "transcripts, exports or folders of them; by default, each agent's own history" },
  options: [
    hostOption("with no path, only this agent's history"),
    new Option('--files', 'also write a Markdown file for each saved answer'),
    new Option('--reread', 'read every transcript from its start, as is needed after lifting an exclusion'),
    jsonOption(),
  ],
  examples: {
    'jotkeep import': 'Read the history of every agent on this machine',
    'jotkeep import --host codex': "Only Codex's",
    'jotkeep import memory.jsonl': 'Restore an export',
  },
  async run(invocation): Promise<void> {
    const { args, options, out } = invocation;
    const report = await importWithProgress(invocation, args.length > 0 ? args : ownHistory(invocation), options);
    if (options.json) out.json(report);
    else printImportReport(invocation, report);
    if (report.files.unreadable > 0) process.exitCode = 1;
  },
};

function ownHistory({ environment, options: { host }, out }: Invocation<Options>): string[] {
  const folders = historyFolders(environment, host);
  if (folders.length > 0) return folders;
  const tried = (host ? [host] : HOST_NAMES).map((name) => out.path(hostNamed(name).historyFolder(environment)));
  throw new UserError(
    `There is no history in ${tried.join(' or ')}.`,
    'If yours is elsewhere, run `jotkeep import PATH`.',
  );
}
