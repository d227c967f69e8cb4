import { counted } from '../src/memory/text.ts';
import { questionsAbout } from './data/history.ts';
import type { Bench } from './harness.ts';

export function commands(bench: Bench): void {
  for (const size of bench.options.sizes) {
    const home = bench.homeWith(size);
    const time = (name: string, args: (run: number) => string[], median?: number): void =>
      bench.againstEmptyNode(home, `${name}, ${counted(size, 'record')}`, (run) => () => home.jotkeep(args(run)), {
        median,
      });

    const questions = questionsAbout(size, bench.options.runs + 2);
    time('jotkeep search', (run) => ['search', questions[run] ?? ''], size <= 100_000 ? 2.5 : 8);
    time('jotkeep', () => []);
    for (const command of ['list', 'sessions', 'failures']) time(`jotkeep ${command}`, () => [command]);
    const sessions = JSON.parse(home.jotkeep(['sessions', '--json']).stdout) as { id: string }[];
    time('jotkeep show SESSION', (run) => ['show', sessions[run % sessions.length]?.id ?? '']);
  }
}
