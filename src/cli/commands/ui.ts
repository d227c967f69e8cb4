import { InvalidArgumentError, Option } from 'commander';
import { openBrowser } from '../../viewer/browser.ts';
import { startViewer } from '../../viewer/server.ts';
import type { CommandDefinition } from '../definition.ts';
import { recordCalled } from '../find.ts';
import { withMemory } from '../memory.ts';
import { type ScopeOptions, scopeOptions } from '../options.ts';
import { projectInScope } from '../scope.ts';

const STOP_SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export const command: CommandDefinition<ScopeOptions & { port: number; open: boolean }> = {
  summary: 'Read, search and tidy your memory in the browser',
  details:
    'Serves the viewer on this machine alone, until you press Ctrl+C. Its address holds a key that is new with ' +
    'each launch, so keep it to yourself.',
  arguments: { '[id]': 'a record to open' },
  options: [
    new Option('--port <number>', 'the port to listen on').argParser(parsePort).default(0, 'a free one'),
    new Option('--no-open', 'print the address without opening a browser'),
    ...scopeOptions(),
  ],
  examples: {
    'jotkeep ui': 'Open the current project',
    'jotkeep ui 7kq2': 'Open the record whose id starts so',
    'jotkeep ui --port 4780 --no-open': 'For an SSH tunnel, or for bookmarks that outlast a launch',
  },
  async run(invocation): Promise<void> {
    const { args, options, environment, out, err } = invocation;
    const { project, path } = await withMemory(invocation, (memory) => {
      const record = args[0] === undefined ? undefined : recordCalled(memory.store, args[0]);
      if (record) return { project: record.project, path: `/records/${record.id}` };
      return { project: projectInScope(memory, options), path: '/' };
    });
    const viewer = await startViewer({
      environment,
      project,
      port: options.port,
      onDamage: (notice) => err.warn(notice),
    });
    const stopped = new Promise((stop) => {
      for (const signal of STOP_SIGNALS) process.once(signal, stop);
    });
    const address = viewer.addressOf(path);

    if (options.json) out.json({ address });
    else out.print(address);
    if (err.isLive) err.say('The viewer is running. Press Ctrl+C to stop it.', 'dim');
    const tellOfFailure = (): void => err.warn('No browser could be started. Open the address yourself.');
    if (options.open) process.once('exit', openBrowser(address, environment, tellOfFailure));

    await stopped;
    viewer.close();
  },
};

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
