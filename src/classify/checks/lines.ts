import { compiled } from '../../memory/patterns.ts';

/** Errors come first or last, so the middle of a huge output is not read. */
const END_LENGTH = 100_000;
/** Patterns see no more of a line than this, which bounds the time that any of them can take. */
const LINE_LENGTH = 400;

/** What mise, turbo, pnpm, compose, act and docker build put before each line of a task's output. */
const TASK_PREFIX =
  /^(?:\[(?!warn\]|error\]|info\])[a-z\d][\w:./@-]*\] |\[[^\]]+\/[^\]]+\] +\| |[\w@/.-]+:(?:test|build|lint|type|check)[\w:-]*: |[\w@/.-]+ (?:test|build|lint|typecheck)[\w:-]*: |[\w.-]+[-_]\d+ +\| |#\d+ [\d.]+ )/;

export interface Printed {
  /** With their indentation, for excerpts. */
  shown: string[];
  /** Trimmed, for patterns. */
  lines: string[];
  text: string;
}

/** Ranges stand in for `\p{L}`, which takes a millisecond to compile. */
export function hasWords(line: string): boolean {
  return /[A-Za-z\u00c0-\u1fff\u3040-\ud7ff]/.test(line);
}

export function printedBy(output: string): Printed {
  const text = output.length > 2 * END_LENGTH ? `${output.slice(0, END_LENGTH)}\n${output.slice(-END_LENGTH)}` : output;
  const shown = text
    .split('\n')
    // The host's mark where it cut a long output is not something that the command said.
    .filter((line) => !(line.startsWith('... [') && line.endsWith(' truncated] ...')))
    .map((line) => line.slice(0, LINE_LENGTH).toWellFormed().replace(compiled(TASK_PREFIX), '').trimEnd());
  return { shown, lines: shown.map((line) => line.trimStart()), text };
}
