import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../src/memory/text.ts';
import { startPostgres } from '../tests/postgres/server.ts';
import { type Bench, millisecondsOf } from './harness.ts';
import type { Home } from './home.ts';

/** On loopback, with a password and the server's default durability. */
export async function sync(bench: Bench): Promise<void> {
  const size = Math.max(...bench.options.sizes);
  const source = bench.homeWith(size);
  const everything = join(bench.options.scratch, 'everything.jsonl');
  let exported = '';
  const exportTimes = [0, 1, 2].map(() => millisecondsOf(() => (exported = source.jotkeep(['export']).stdout)));
  const exporting = Math.min(...exportTimes);
  writeFileSync(everything, exported);

  // Other suites share the source, which must not be left with a link.
  const [laptop, desktop] = [bench.emptyHome(), bench.emptyHome()];
  laptop.jotkeep(['import', everything]);
  writeFileSync(join(laptop.path, '.jotkeep/settings.json'), JSON.stringify({ sync: { everything: true } }));

  const server = await startPostgres();
  try {
    server.sql("CREATE ROLE bench LOGIN PASSWORD 'bench'; CREATE DATABASE bench OWNER bench");
    const env = { JOTKEEP_SYNC_URL: `postgres://bench:bench@127.0.0.1:${server.port}/bench` };
    const run = (home: Home): unknown => home.jotkeep(['sync'], env);
    const [up, down] = [millisecondsOf(() => run(laptop)), millisecondsOf(() => run(desktop))];

    const [sent, received] = [exported, desktop.jotkeep(['export']).stdout].map((text) => text.split('\n').length - 1);
    if (sent !== received) throw new Error(`${sent} records went up, and ${received} came down`);
    const seconds = (milliseconds: number): string => `${(milliseconds / 1000).toFixed(1)} s`;
    bench.report(`sync up and down, ${counted(sent ?? 0, 'record')}`, (up + down) / exporting, '× export', {
      atMost: 30,
      detail: `${seconds(up)} up and ${seconds(down)} down, against ${seconds(exporting)}`,
    });
    bench.againstEmptyNode(laptop, 'sync with nothing new', () => () => run(laptop), { median: 5 });
  } finally {
    server.remove();
  }
}
