import type { FileEdit } from '../../memory/events.ts';
import { clip, clipStart } from '../../memory/text.ts';
import { EXCERPT_LENGTH } from '../bounds.ts';

const LINE_LENGTH = 160;
const FILES_SHOWN = 4;
/** A new file is shown by its opening alone, so that even a small one is seldom kept whole. */
const NEW_FILE_LINES = 12;
/** What a diff does shows long before this, and a generated file may run to megabytes. */
const READ_LENGTH = 20_000;
const LINES_COMPARED = 12;

/** The lines of a diff that are not blank, trimmed and without their marks. */
export interface Lines {
  added: string[];
  removed: string[];
  /** The unchanged lines above the first change. */
  above: string[];
}

export function linesOf(diff: string): Lines {
  const lines: Lines = { added: [], removed: [], above: [] };
  for (const line of diff.slice(0, READ_LENGTH).split('\n')) {
    const text = line.slice(1, 300).trim();
    if (text === '') continue;
    if (line[0] === '+') lines.added.push(text);
    else if (line[0] === '-') lines.removed.push(text);
    else if (lines.added.length + lines.removed.length === 0) lines.above.push(text);
  }
  return lines;
}

/** The changed lines, with one line of context on each side, as far as they fit. */
export function shortDiff(edits: FileEdit[]): string {
  const shown = edits.filter(({ diff }) => diff !== '').slice(0, FILES_SHOWN);
  const room = EXCERPT_LENGTH / shown.length - 1;
  return shown
    .map((edit) => {
      const heading = edits.length > 1 ? `@@ ${clip(edit.path, LINE_LENGTH)}\n` : '';
      return heading + excerptOf(edit, room - heading.length);
    })
    .join('\n');
}

/** A long line loses its start in place of its end, where only the end tells it from one of the others. */
export function clipToChange(line: string, others: string[], limit: number): string {
  if (line.length <= limit) return line;
  const shared = Math.max(0, ...others.slice(0, LINES_COMPARED).map((other) => sharedStart(line, other)));
  if (shared < 0.8 * limit) return clip(line, limit);
  return clip(clipStart(line.slice(0, shared), Math.floor(0.4 * limit)) + line.slice(shared), limit);
}

function sharedStart(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return length;
}

function excerptOf({ change, diff }: FileEdit, room: number): string {
  const lines = diff.trimEnd().split('\n');
  const isChange = (index: number): boolean => /^[+-]/.test(lines[index] ?? '');
  const wanted = lines.filter(
    (line, index) => line === '@@' || isChange(index - 1) || isChange(index) || isChange(index + 1),
  );
  const isWholeFile = change === 'create' || change === 'delete';
  const limit = isWholeFile ? Math.min(NEW_FILE_LINES, Math.ceil(wanted.length / 2)) : wanted.length;
  const kept: string[] = [];
  let left = room - 1;
  for (const line of withShortRemovals(wanted.slice(0, limit), room)) {
    const shown = line.length > LINE_LENGTH ? shortened(line, wanted) : line;
    left -= shown.length + 1;
    if (left < 0) return [...kept, '…'].join('\n');
    kept.push(shown);
  }
  return [...kept, ...(limit < wanted.length ? ['…'] : [])].join('\n');
}

function shortened(line: string, diff: string[]): string {
  const mark = line.charAt(0);
  const opposite = { '+': '-', '-': '+' }[mark];
  const others = diff.flatMap((other) => (opposite && other[0] === opposite ? other.slice(1) : []));
  return mark + clipToChange(line.slice(1), others, LINE_LENGTH - 1);
}

/** Removed lines come first in a hunk, and must not use up the room of the lines that replace them. */
function* withShortRemovals(lines: string[], room: number): Generator<string> {
  const isTight = lines.reduce((sum, line) => sum + line.length + 1, 0) > room && lines.some((line) => line[0] === '+');
  let run = 0;
  for (const line of lines) {
    run = line[0] === '-' ? run + 1 : 0;
    if (!isTight || run <= 4) yield line;
    else if (run === 5) yield '-…';
  }
}
