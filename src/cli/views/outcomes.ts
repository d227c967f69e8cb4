import type { Outcome } from '../../setup/parts/part.ts';
import { type Cell, table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';

const ACTIONS: Record<Outcome['action'], Cell> = {
  added: { text: 'added', style: 'green' },
  updated: { text: 'updated', style: 'green' },
  removed: { text: 'removed', style: 'red' },
  unchanged: { text: 'unchanged', style: 'dim' },
  theirs: { text: 'kept yours', style: 'yellow' },
};

/** What `install` or `uninstall` did to each file, set off by blank lines. */
export function outcomeTable(out: Terminal, outcomes: Outcome[]): string[] {
  const rows = outcomes.map(({ action, what, path }) => [ACTIONS[action], what, out.path(path)]);
  return ['', ...table(out, [{}, {}, { style: 'dim' }], rows, '  '), ''];
}
