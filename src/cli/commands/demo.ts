import { constants } from 'node:os';
import { Option } from 'commander';
import type { CommandDefinition } from '../definition.ts';
import { importEarlierSessions } from '../demo/history.ts';
import { Play } from '../demo/play.ts';
import { Stage } from '../demo/stage.ts';
import { withMemory } from '../memory.ts';

const TO_TRY: string[] = ['ui', 'failures --all', 'search --all "a cent short"'];

export const command: CommandDefinition<{ keep?: boolean }> = {
  summary: 'Watch two made-up sessions go through the real hooks',
  details: 'It runs in a scratch home, which it removes afterwards. Your own settings and memory are not touched.',
  options: [
    new Option('--keep', 'leave the scratch home, with a few earlier sessions added, to try other commands on'),
  ],
  examples: { 'jotkeep demo': 'See what is kept, and what is recalled', 'jotkeep demo --keep': 'Then browse it' },
  async run({ options: { keep }, environment: own, out, err }): Promise<void> {
    const stage = new Stage();
    const { environment } = stage;
    // On exit, and not in a `finally`, because an interrupt or a closed pipe ends the process from elsewhere.
    const remove = (): void => stage.remove();
    process.on('exit', remove);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => process.exit(128 + constants.signals[signal]));
    }

    out.print(out.paint('bold', 'jotkeep demo'));
    out.say('Two made-up sessions go through the real hooks, in a scratch home.', 'dim');
    await withMemory({ environment, out, err }, async (memory) => {
      await new Play(stage, memory.store, out).run();
      if (keep) await importEarlierSessions(memory);
    });

    // After `npm start` in a fresh checkout, there is no `jotkeep` on the PATH yet.
    const program = own.variables.npm_package_name === 'jotkeep' ? 'node dist/jotkeep.cjs' : 'jotkeep';
    if (!keep) return out.say(`To give your own sessions this memory, run \`${program} install\`.`);
    process.off('exit', remove);
    out.say(`The scratch home is kept in ${environment.userHome}. Try:`);
    out.print(TO_TRY.map((line) => `  ${out.paint('cyan', `JOTKEEP_HOME=${environment.home} ${program} ${line}`)}`));
  },
};
