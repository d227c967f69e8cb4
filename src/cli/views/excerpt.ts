/** Stored text whose lines matter: diffs, errors and commands. */

import { inertText } from '../terminal/inert.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';

const DIFF_STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'dim' };

export function diffLines(terminal: Terminal, diff: string): string[] {
  return plainLines(diff).map((line) => terminal.paint(DIFF_STYLES[line.charAt(0)], line));
}

export function plainLines(text: string): string[] {
  return text.trim() === '' ? [] : inertText(text).trimEnd().split('\n');
}

export function commandLines(terminal: Terminal, command: string): string[] {
  return plainLines(command).map((line, index) => `${terminal.paint('dim', index === 0 ? '$' : ' ')} ${line}`);
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** A blank line, a heading and its lines, or nothing if there are none. */
export function section(terminal: Terminal, heading: string, lines: string[]): string[] {
  return lines.length > 0 ? ['', terminal.paint('bold', heading), ...indented(lines)] : [];
}
