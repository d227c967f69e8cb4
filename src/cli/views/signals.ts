import type { Signal } from '../../memory/records.ts';
import { type Cell, table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';

export function signalLines(terminal: Terminal, signals: Signal[]): string[] {
  const rows = signals.map(({ name, points, evidence }): Cell[] => [
    { text: points > 0 ? `+${points}` : String(points), style: points > 0 ? 'green' : 'red' },
    name,
    evidence,
  ]);
  return table(terminal, [{ align: 'right' }, {}, { style: 'dim', shrinks: true }], rows);
}
