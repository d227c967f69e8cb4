import type { Signal } from '../memory/records.ts';
import { counted } from '../memory/text.ts';
import type { Outline } from './outline.ts';

const CODE_SPAN = /``.{1,200}?``|`[^`]+`/g;

/** Code blocks, headings and tables: what can carry a text that has few words. */
export function structureSignals(outline: Outline): Signal[] {
  const { fences, tables } = outline;
  const headings = countHeadings(outline);
  return earned([
    { name: 'code blocks', points: 4 * Math.min(fences, 3), evidence: counted(fences, 'fenced code block') },
    { name: 'headings', points: 3 * Math.min(headings, 4), evidence: counted(headings, 'heading') },
    { name: 'table', points: tables > 0 ? 4 : 0, evidence: counted(tables, 'table') },
  ]);
}

/** The base score, which looks at a text's shape alone and so holds in any language. */
export function baseSignals(outline: Outline): Signal[] {
  const { blocks, fences, items, words } = outline;
  const paragraphs = blocks.filter(({ kind, text }) => kind === 'paragraph' && text.length > 60).length;
  const spans = blocks.reduce((sum, { text }) => sum + (text.match(CODE_SPAN)?.length ?? 0), 0);
  const isShallow = items >= 3 && fences === 0 && countHeadings(outline) === 0 && words < 100;
  return earned([
    ...structureSignals(outline),
    { name: 'list', points: items >= 3 ? 2 : 0, evidence: counted(items, 'list item') },
    { name: 'length', points: lengthPoints(words), evidence: counted(words, 'word') },
    {
      name: 'paragraphs',
      points: paragraphs >= 3 ? 2 : 0,
      evidence: `${counted(paragraphs, 'paragraph')} of over 60 characters`,
    },
    { name: 'inline code', points: spans >= 4 ? 1 : 0, evidence: counted(spans, 'inline code span') },
    { name: 'shallow list', points: isShallow ? -2 : 0, evidence: 'a list under 100 words, with no code or heading' },
  ]);
}

export function totalOf(signals: Signal[]): number {
  return signals.reduce((sum, { points }) => sum + points, 0);
}

function lengthPoints(words: number): number {
  if (words >= 300) return 4;
  if (words >= 150) return 2;
  return words >= 80 ? 1 : 0;
}

function countHeadings({ blocks }: Outline): number {
  return blocks.filter(({ level }) => level >= 1 && level <= 4).length;
}

function earned(signals: Signal[]): Signal[] {
  return signals.filter(({ points }) => points !== 0);
}
