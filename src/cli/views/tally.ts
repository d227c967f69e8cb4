import { counted } from '../../memory/text.ts';
import { table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { indented } from './excerpt.ts';

/** Each line's noun, and the kinds, types or verdicts that it adds up. */
const LINES: [noun: string, counts: string[]][] = [
  ['session', ['session']],
  ['prompt', ['prompt']],
  ['saved answer', ['save']],
  ['other response', ['ask', 'skip']],
  ['decision', ['decision']],
  ['failure', ['failed_attempt']],
  ['edit', ['bugfix', 'feature', 'refactor', 'file_change']],
  ['check', ['vr_check']],
  ['discovery', ['discovery']],
  ['note', ['note']],
  ['forgotten id', ['forgotten']],
];

/** The counts of `countRecords` in words, such as "12 sessions". */
export function countsInWords(counts: Record<string, number>): string[] {
  return LINES.flatMap(([noun, names]) => {
    const count = names.reduce((sum, name) => sum + (counts[name] ?? 0), 0);
    return count > 0 ? counted(count, noun, `${noun.replace(/y$/, 'ie')}s`) : [];
  });
}

export function tally(terminal: Terminal, counts: Record<string, number>): string[] {
  const rows = countsInWords(counts).map((words) => words.split(/ (.*)/, 2));
  return indented(table(terminal, [{ align: 'right', style: 'bold' }, {}], rows));
}
