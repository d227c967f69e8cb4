import { Command } from 'commander';
import { importHistory } from '../capture/import.ts';
import { openMemory } from '../capture/open.ts';
import type { Environment } from '../memory/environment.ts';
import { everyRecord, wholeRecord } from '../store/browse.ts';

export async function runCli(args: string[], environment: Environment): Promise<void> {
  const program = new Command('jotkeep');
  program.command('import <paths...>').action(async (paths: string[]) => {
    const memory = openMemory(environment);
    console.log(JSON.stringify(await importHistory(memory, paths)));
    memory.store.close();
  });
  program
    .command('export')
    .option('--all')
    .action(() => {
      const { store } = openMemory(environment);
      for (const record of everyRecord(store, null)) console.log(JSON.stringify(wholeRecord(store, record)));
      store.close();
    });
  await program.parseAsync(args, { from: 'user' });
}
