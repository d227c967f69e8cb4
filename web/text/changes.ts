type Span = [start: number, end: number];

/** Past this share of a line, a mark says no more than the line's colour does. */
const MOST_MARKED = 0.7;

/** Where lines are replaced by as many, the part of each that changed, by its index. `signs` has a character a line. */
export function changedSpans(signs: string, lines: string[]): Map<number, Span> {
  const spans = new Map<number, Span>();
  for (const { 1: removed = '', 2: added = '', index } of signs.matchAll(/(-+)(\+*)/g)) {
    if (removed.length !== added.length) continue;
    for (let at = index; at < index + removed.length; at++) {
      for (const [ours, theirs] of [
        [at, at + removed.length],
        [at + removed.length, at],
      ] as const) {
        const span = spanOf(lines[ours] ?? '', lines[theirs] ?? '');
        if (span) spans.set(ours, span);
      }
    }
  }
  return spans;
}

/** The words between those that both lines begin and end with. */
function spanOf(line: string, other: string): Span | undefined {
  const [ours = [], theirs = []] = [line, other].map((text) => text.match(/\w+|./gsu) ?? []);
  const shortest = Math.min(ours.length, theirs.length);
  let [head, tail] = [0, 0];
  while (head < shortest && ours[head] === theirs[head]) head++;
  while (head + tail < shortest && ours.at(-1 - tail) === theirs.at(-1 - tail)) tail++;
  const [start = 0, end = 0] = [head, ours.length - tail].map((count) => ours.slice(0, count).join('').length);
  return start < end && end - start <= MOST_MARKED * line.trim().length ? [start, end] : undefined;
}
