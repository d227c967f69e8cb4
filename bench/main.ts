import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Argument, Command } from 'commander';
import { messageOf } from '../src/memory/errors.ts';
import { Bench } from './harness.ts';
import { SUITES } from './suites.ts';

interface Flags {
  records: string;
  runs: string;
  transcripts?: string;
  stores?: string;
}

async function run(names: string[], flags: Flags): Promise<void> {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'jotkeep-bench-')));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
  const bench = new Bench({
    sizes: flags.records.split(',').map(Number),
    runs: Number(flags.runs),
    transcripts: flags.transcripts && resolve(flags.transcripts),
    scratch,
    stores: resolve(flags.stores ?? scratch),
  });

  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
  for (const name of names.length > 0 ? names : Object.keys(SUITES)) {
    console.log(`\n${name}`);
    try {
      await SUITES[name]?.(bench);
    } catch (error) {
      console.log(`  could not be measured: ${messageOf(error)}`);
      process.exitCode = 1;
    }
  }
}

void new Command('npm run bench --')
  .description('Times jotkeep through each interface, against baselines measured in the same run.')
  .addArgument(new Argument('[suites...]', 'all, if none is named').choices(Object.keys(SUITES)))
  .option('--records <sizes>', 'the sizes of store to measure on', '1000,100000')
  .option('--runs <count>', 'runs of each timing', '40')
  .option('--transcripts <folder>', 'time the import of these, in place of made-up ones')
  .option('--stores <folder>', 'keep the filled stores here, and use those already there')
  .action(run)
  .parseAsync();
