import { constants } from 'node:os';
import { Option } from 'commander';
import type { CommandDefinition } from '../definition.ts';
import { importEarlierSessions, Play } from '../demo/play.ts';
import { Stage } from '../demo/stage.ts';
import { withMemory } from '../memory.ts';
import { section } from '../views/excerpt.ts';

export const command: CommandDefinition<{ keep?: boolean }> = {
  summary: 'Watch two made-up sessions go through the real hooks',
  details: 'It runs in a scratch home, which it removes afterwards. Your own settings and memory are not touched.',
  options: [new Option('--keep', 'leave the scratch home, with a few earlier sessions added, to try other commands on')],
  examples: { 'jotkeep demo': 'See what is kept, and what is recalled', 'jotkeep demo --keep': 'Then browse it' },
  async run({ options: { keep }, out, err }): Promise<void> {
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

    if (keep) {
      process.off('exit', remove);
      const lines = ['ui', 'failures --all', 'search --all "a cent short"'].map((line) => `JOTKEEP_HOME=${environment.home} jotkeep ${line}`);
      out.print(section(out, `Kept in ${environment.userHome}. Try:`, lines.map((line) => out.paint('cyan', line))).slice(1));
    } else out.say('To give your own sessions this memory, run `jotkeep install`.');
  },
};
