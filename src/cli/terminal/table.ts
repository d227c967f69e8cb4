import { inertLine } from './inert.ts';
import type { Style, Terminal } from './terminal.ts';
import { fit, fitEnd, widthOf } from './width.ts';

/** Unpainted text, stored or not: the table makes it inert. */
export type Cell = string | { text: string; style?: Style };

export interface Column {
  heading?: string;
  style?: Style;
  align?: 'right';
  /** Its cells are cut when the table is too wide. */
  shrinks?: boolean;
  /** Its cells lose their start instead of their end, as suits a path. */
  keepsEnd?: boolean;
  /** It is left out when the others would be cut too short: the highest number first, and of equals the last. */
  optional?: number | boolean;
  /** On a screen, it is never wider than this. */
  most?: number;
}

const GAP = 2;
const INDENT = 2;
const READABLE_WIDTH = 30;

/** Aligned lines that fit the terminal, with room for one indent. A column with nothing in it is left out. */
export function table(terminal: Terminal, columns: Column[], rows: Cell[][], indent: string = ''): string[] {
  const body = rows.map((row) => columns.map(({ style }, index) => readCell(row[index] ?? '', style)));
  const headings = columns.map(({ heading = '' }) => readCell(heading, 'dim'));
  const lines = columns.some(({ heading }) => heading) ? [headings, ...body] : body;
  const filled = columns.flatMap((column, index) => {
    const most = terminal.width === Infinity ? Infinity : (column.most ?? Infinity);
    const widest = body.reduce((width, row) => Math.max(width, widthOf(row[index]?.text ?? '')), 0);
    const width = Math.min(Math.max(widest, widthOf(headings[index]?.text ?? '')), most);
    return widest > 0 ? { ...column, index, width } : [];
  });
  const shown = squeeze(filled, terminal.width - Math.max(indent.length, INDENT));

  return lines.map((row) => {
    const cells = shown.map(({ index, width, align, keepsEnd }) => {
      const text = (keepsEnd ? fitEnd : fit)(row[index]?.text ?? '', width);
      const [painted, padding] = [terminal.paint(row[index]?.style, text), ' '.repeat(width - widthOf(text))];
      return align === 'right' ? padding + painted : painted + padding;
    });
    return (indent + cells.join(' '.repeat(GAP))).trimEnd();
  });
}

function readCell(cell: Cell, style: Style | undefined): { text: string; style?: Style } {
  return typeof cell === 'string' ? { text: inertLine(cell), style } : { style, ...cell, text: inertLine(cell.text) };
}

function squeeze<Sized extends Column & { width: number }>(columns: Sized[], room: number): Sized[] {
  const capped = (cap: number): Sized[] =>
    columns.map((column) => (column.shrinks ? { ...column, width: Math.min(column.width, cap) } : column));
  const fits = (cap: number): boolean => capped(cap).reduce((sum, { width }) => sum + width + GAP, -GAP) <= room;
  if (fits(Infinity)) return columns;

  const ranks = columns.map(({ optional = 0 }) => Number(optional));
  const spare = ranks.lastIndexOf(Math.max(1, ...ranks));
  if (spare >= 0 && !fits(READABLE_WIDTH)) return squeeze(columns.toSpliced(spare, 1), room);
  let cap = room;
  while (cap > 4 && !fits(cap)) cap--;
  return capped(cap);
}
