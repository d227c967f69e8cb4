import { mapLines } from './files.ts';
import { suspicionOf } from './names.ts';
import { MASK } from './rule.ts';
import { isSecret, type Suspicion } from './values.ts';

const DIVIDER = /^\+? {0,8}\|? ?:?-{2,200}:? ?[|+]/;

/** Masks the cells of a table, Markdown's or a database client's, that stand under a heading such as Password. */
export function maskTableColumns(text: string): string {
  if (!/-:? ?[|+]/.test(text)) return text;
  let previous = '';
  let columns: (Suspicion | null)[] = [];
  return mapLines(text, (line) => {
    const heading = previous;
    previous = line;
    if (DIVIDER.test(line)) {
      columns = heading.includes('|') ? heading.split('|').map((cell) => suspicionOf(contentOf(cell).slice(-60))) : [];
      return line;
    }
    if (!line.includes('|')) columns = [];
    if (!columns.some(Boolean)) return line;
    const cells = line.split('|').map((cell, index) => {
      const [suspicion, content] = [columns[index], contentOf(cell)];
      return suspicion && isSecret(content.slice(0, 200), suspicion) ? cell.replace(content, MASK) : cell;
    });
    return cells.join('|');
  });
}

function contentOf(cell: string): string {
  return cell.trim().replace(/^(`|\*\*)(.*)\1$/, '$2');
}
