import { existsSync } from 'node:fs';
import { Option } from 'commander';
import type { Memory } from '../../capture/memory.ts';
import { UserError } from '../../memory/errors.ts';
import { failureId } from '../../memory/ids.ts';
import { counted, oneLine } from '../../memory/text.ts';
import { projectIds } from '../../store/browse.ts';
import { logFault } from '../../store/log.ts';
import { readAddress } from '../../sync/address.ts';
import type { SyncReport } from '../../sync/exchange.ts';
import type { Outgoing } from '../../sync/outgoing.ts';
import { previewSync } from '../../sync/preview.ts';
import { withServer } from '../../sync/server.ts';
import { syncProject } from '../../sync/sync.ts';
import type { CommandDefinition, Invocation } from '../definition.ts';
import { withMemory } from '../memory.ts';
import { jsonOption, projectOption } from '../options.ts';
import { projectCalled } from '../scope.ts';
import { progressBar } from '../terminal/progress.ts';
import { table } from '../terminal/table.ts';

interface Options {
  project?: string;
  dryRun?: boolean;
  prepare?: boolean;
  unattended?: boolean;
  json?: boolean;
}

export const command: CommandDefinition<Options> = {
  summary: "Exchange a project's memory through PostgreSQL",
  details:
    'The database is `JOTKEEP_SYNC_URL`, or `sync.url` in the settings. Teammates get saved answers, decisions, notes ' +
    'and failures with their fixes, and no prompts. Nothing is sent for a project that you have not synced by name. ' +
    'Syncing is safe to repeat and to interrupt.',
  options: [
    projectOption(),
    new Option('--dry-run', 'list what would leave this machine, without connecting; with --json, its whole text'),
    new Option('--prepare', "only create or upgrade the database's schema").conflicts(['dryRun', 'project']),
    new Option('--unattended', 'leave any fault in the log for `doctor`, as at the end of a session'),
    jsonOption(),
  ],
  examples: {
    'jotkeep sync --dry-run': 'See what would be sent',
    'jotkeep sync': 'Send and receive what is new in this project',
    'jotkeep sync --prepare': "As the database's owner, set it up for a team",
  },
  async run(invocation): Promise<void> {
    const { options, environment } = invocation;
    try {
      await withMemory(invocation, (memory) => {
        if (options.prepare) return prepare(invocation, memory);
        const project = projectCalled(memory, options.project ?? environment.cwd);
        if (
          project.startsWith('folder:') &&
          !existsSync(project.slice('folder:'.length)) &&
          !projectIds(memory.store).includes(project)
        ) {
          throw new UserError(`There is no folder or project "${options.project}".`, '`jotkeep projects` lists them.');
        }
        return options.dryRun ? printPreview(invocation, memory, project) : sync(invocation, memory, project);
      });
    } catch (error) {
      if (options.unattended) logFault(environment.home, 'sync', error);
      throw error;
    }
  },
};

async function prepare({ options, out }: Invocation<Options>, memory: Memory): Promise<void> {
  const address = readAddress(memory);
  await withServer(address, async () => undefined);
  if (options.json) out.json({ server: address.name });
  else out.say(`${address.name} is ready. Let a role in with \`GRANT USAGE ON SCHEMA jotkeep TO role\`.`);
}

async function sync(invocation: Invocation<Options>, memory: Memory, project: string): Promise<void> {
  const { options, out, err } = invocation;
  const address = readAddress(memory);
  const bars = {
    Receiving: progressBar(err, 'Receiving', (total) => counted(total, 'batch', 'batches')),
    Sending: progressBar(err, 'Sending', (total) => counted(total, 'change')),
  };
  const report = await syncProject(memory, project, address, (stage, done, total) =>
    bars[stage].update(done, total),
  ).finally(() => {
    for (const bar of Object.values(bars)) bar.clear();
  });
  if (options.json) out.json(report);
  else out.say(summaryOf(report));
  if (report.invalid > 0) err.warn(`Passed over ${counted(report.invalid, 'invalid entry', 'invalid entries')}.`);
  if (project.startsWith('folder:')) {
    err.warn('This folder is no git repository, so it matches only a folder of the same path on another machine.');
  }
}

function summaryOf({ server, author, sent, erasures_sent, received, authors, erased }: SyncReport): string {
  const senders = Object.entries(authors).map(([name, count]) => `${count} from ${name}`);
  const parts = [
    sent > 0 && `Sent ${counted(sent, 'record')} as ${author}.`,
    erasures_sent > 0 && `Sent ${counted(erasures_sent, 'erasure')}.`,
    received > 0 && `Received ${counted(received, 'record')}: ${senders.join(', ')}.`,
    erased > 0 && `Erased ${counted(erased, 'record')} forgotten elsewhere.`,
  ];
  return [...parts.filter(Boolean), `Up to date with ${server}.`].join(' ');
}

function printPreview({ options, out }: Invocation<Options>, memory: Memory, project: string): void {
  const leaving = [...previewSync(memory, project)];
  if (options.json) {
    const parsed = (json: string | null): unknown => JSON.parse(json ?? 'null');
    out.json(
      leaving.map(({ upload }) => ({ key: upload.key, shared: parsed(upload.shared), own: parsed(upload.own) })),
    );
    return;
  }
  const columns = [{ heading: 'Kind' }, { heading: 'Id' }, { heading: 'For' }, { heading: 'What', shrinks: true }];
  if (leaving.length > 0)
    out.print([
      ...table(
        out,
        columns,
        leaving.map((one) => rowOf(one, project)),
      ),
      '',
    ]);
  out.say(`${counted(leaving.length, 'record')} would leave this machine. Nothing was sent.`);
}

function rowOf({ item, upload }: Outgoing, project: string): string[] {
  if (!item) return ['erasure', upload.key.includes('\t') ? '' : upload.key];
  if ('kind' in item && item.kind === 'forgotten') return ['erasure', item.id];
  const readers = upload.shared === null ? 'you' : 'team';
  if ('occurrence' in item) {
    return ['failure', failureId(project, item.fingerprint), readers, item.occurrence.content.title];
  }
  const what = 'title' in item ? item.title : 'text' in item ? item.text : (item.goal ?? '');
  return [item.kind === 'observation' ? item.type : item.kind, item.id, readers, oneLine(what, 100)];
}
