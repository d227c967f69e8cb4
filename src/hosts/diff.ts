/** Makes a `FileEdit`'s diff from whatever a host tells of a change. */

const CONTEXT_LINES = 3;

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

/** One hunk: what lies between the lines that both texts begin and end with. */
export function diffOf(before: string, after: string): string {
  const [old, now] = [linesOf(before), linesOf(after)];
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  while (head < shorter && old[head] === now[head]) head++;
  let tail = 0;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  return [
    ...old.slice(Math.max(0, head - CONTEXT_LINES), head).map((line) => ` ${line}`),
    ...old.slice(head, old.length - tail).map((line) => `-${line}`),
    ...now.slice(head, now.length - tail).map((line) => `+${line}`),
    ...old.slice(old.length - tail, old.length - tail + CONTEXT_LINES).map((line) => ` ${line}`),
  ].join('\n');
}

export function joinHunks(hunks: string[]): string {
  return hunks.filter(Boolean).join('\n@@\n');
}

/** From a unified diff, without its file names, line numbers and remarks. */
export function diffOfUnified(unified: string): string {
  return joinHunks(
    unified
      .split(/^@@.*$/m)
      .slice(1)
      .map((hunk) => changeLines(linesOf(hunk))),
  );
}

export function changeLines(lines: string[]): string {
  return lines.filter((line) => /^[-+ ]/.test(line)).join('\n');
}
