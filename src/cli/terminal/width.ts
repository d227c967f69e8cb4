/** Text measured in the terminal's cells. It may be painted. */

import { CLUSTER, clusterWidth } from './clusters.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the escapes that `paint` writes
const PAINT = /(\u001b\[\d+m)/g;
/** Latin, Greek, Cyrillic and the marks that we print: one cell each, known without Unicode's tables. */
const NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027←-↓─-▟○●◐✓✗]*$/;

export function widthOf(text: string): number {
  const bare = text.replace(PAINT, '');
  if (NARROW.test(bare)) return bare.length;
  let width = 0;
  for (const [cluster] of bare.matchAll(CLUSTER)) width += clusterWidth(cluster);
  return width;
}

/** Splits text into lines of at most `width` cells, wherever that falls. */
function* chop(text: string, width: number): Generator<string> {
  let [line, used] = ['', 0];
  for (const [index, part] of text.split(PAINT).entries()) {
    if (index % 2 === 1) line += part;
    else {
      for (const [cluster] of part.matchAll(CLUSTER)) {
        const cells = clusterWidth(cluster);
        if (used > 0 && used + cells > width) {
          yield line;
          [line, used] = ['', 0];
        }
        line += cluster;
        used += cells;
      }
    }
  }
  yield line;
}

/** The start of a line, with an ellipsis if there was more. Paint it afterwards. */
export function fit(text: string, width: number): string {
  if (width === Infinity || widthOf(text) <= width) return text;
  const [start = ''] = chop(text, width - 1);
  return widthOf(start) < width ? `${start.trimEnd()}…` : '…';
}

/** The end of a line, cut as `fit` cuts. */
export function fitEnd(text: string, width: number): string {
  const reversed = (line: string): string => (line.match(CLUSTER) ?? []).reverse().join('');
  return widthOf(text) <= width ? text : reversed(fit(reversed(text), width));
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

/** Breaks lines between words. A word that is too long stays whole if it is a path or the like, so it can be copied. */
export function wrap(text: string, width: number): string[] {
  return text.split('\n').flatMap((paragraph) => (width === Infinity ? paragraph : wrapLine(paragraph, width)));
}

/** Puts `lead` before the first line, and as much space before the rest. */
export function hang(lead: string, lines: string[]): string[] {
  const space = ' '.repeat(widthOf(lead));
  return lines.map((line, index) => (index === 0 ? lead + line : line && space + line));
}

function wrapLine(text: string, width: number): string[] {
  const lines: string[] = [];
  let [line, used] = ['', -1];
  for (const word of text.replaceAll('\t', '    ').split(' ')) {
    const pieces = widthOf(word) > width && !NARROW.test(word.replace(PAINT, '')) ? chop(word, width) : [word];
    for (const piece of pieces) {
      const cells = widthOf(piece);
      if (used > 0 && used + 1 + cells > width) {
        lines.push(line.trimEnd());
        [line, used] = ['', -1];
      }
      line += used < 0 ? piece : ` ${piece}`;
      used += 1 + cells;
    }
  }
  return [...lines, line];
}
