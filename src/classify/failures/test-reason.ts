/** Finds why one test failed, among what its runner printed about all of them. */

import { compiled } from '../../memory/patterns.ts';
import type { Format } from '../checks/format.ts';

const USUAL_REASON =
  /^(?:[\w$]+\.)*\w*(?:Error|Exception)\b(?:[: ].*|$)|^(?:[Aa]ssert|[Ee]xpect|Failed asserting|match \(=\)|thrown: |\*\* \().*|^error: .+/;
/** The values behind a reason that is the same for every test, such as `Assertion with == failed`. */
const COMPARISON = /^(?:expected|received|actual|left|right|got|want|messages|which is)\b[\w ]{0,12}:\s*\S/i;
const COMPLAINT = /\b(?:want|got|expect|should|must|fail|error|panic|unexpected|mismatch|not )/i;
const SECTION_LINES = 120;
const MAX_MENTIONS = 12;
/** The source of the assertion often stands above its message. */
const LINES_BEFORE = 6;

interface TestReason {
  reason: string;
  /** Where the test's part of the output, or the reason in it, begins. */
  line: number;
}

export function reasonFor(test: string, others: string[], format: Format, lines: string[]): TestReason {
  const name = ownName(test);
  const otherNames = others.map(ownName).filter((other) => other !== name);
  const starts = lines.flatMap((line, index) => (mentions(line, name) ? index : [])).slice(0, MAX_MENTIONS);
  if (format.reasonFirst)
    return reasonAbove(starts.find((start) => format.failingTest?.test(lines[start] ?? '')) ?? 0, format, lines);
  const endsSection = (line: string): boolean =>
    format.boundary?.test(line) || otherNames.some((other) => mentions(line, other));
  for (const start of starts) {
    const following = lines.slice(start + 1, start + SECTION_LINES);
    const end = following.findIndex(endsSection);
    const section = lines.slice(start, start + 1 + (end < 0 ? following.length : end));
    const found = reasonIn(section, format);
    if (found) return { reason: found.reason, line: start + Math.max(0, found.line - LINES_BEFORE) };
  }
  return { reason: '', line: starts[0] ?? 0 };
}

function reasonAbove(end: number, format: Format, lines: string[]): TestReason {
  const start = lines.slice(0, end).findLastIndex((line) => format.boundary?.test(line)) + 1;
  const found = reasonIn(lines.slice(start, end), format);
  return { reason: found?.reason ?? '', line: found ? start + Math.max(0, found.line - LINES_BEFORE) : end };
}

/** The test's name without its file, class or suite, which runners print in several ways. */
export function ownName(test: string): string {
  const last = test.split(/::| [>›] |#(?=test_)/).at(-1) ?? test;
  return /^[\w.$]+$/.test(last) && !last.endsWith('.py') ? last.slice(last.lastIndexOf('.') + 1) : last;
}

function mentions(line: string, name: string): boolean {
  const at = line.indexOf(name);
  return at >= 0 && !/[\w/]/.test(line[at + name.length] ?? '');
}

function reasonIn(section: string[], { reason: pattern = USUAL_REASON, mixesLogs }: Format): TestReason | null {
  const candidates = section.flatMap((text, line) => {
    const match = compiled(pattern).exec(text);
    return match ? { reason: match.slice(1).find((group) => group !== undefined) ?? match[0], line } : [];
  });

  const complaint = candidates.findLast(({ line }) => compiled(COMPLAINT).test(section[line] ?? ''));
  const found = mixesLogs ? (complaint ?? candidates.at(-1)) : candidates[0];
  if (!found) return null;
  const rest = section.slice(found.line + 1, found.line + 10).filter((line) => line !== '');
  const continues = found.reason === '' || found.reason.endsWith(':');
  const values = rest.slice(+continues).filter((line) => compiled(COMPARISON).test(line));
  const parts = [found.reason, continues ? rest[0] : '', ...values.slice(0, 2)];
  return { reason: parts.join(' ').replace(/\s+/g, ' ').trim(), line: found.line };
}
