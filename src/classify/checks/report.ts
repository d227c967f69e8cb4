import { compiled } from '../../memory/patterns.ts';
import { MAX_TESTS } from '../bounds.ts';
import { DIAGNOSTIC_FORMATS, GENERAL_FORMAT } from './diagnostic-formats.ts';
import type { Format } from './format.ts';
import type { Printed } from './lines.ts';
import { PLAIN_FORMATS } from './plain-formats.ts';
import type { Check } from './runners.ts';
import { TEST_FORMATS } from './test-formats.ts';
import { type Totals, totalsOf } from './totals.ts';

interface Problem {
  file?: string;
  message: string;
  /** Its index among the printed lines. */
  line: number;
}

/** What one tool's part of the output says. */
export interface Reading {
  format: Format;
  failed: boolean;
  /** The line that shows the outcome. */
  evidence: string;
  totals?: Totals;
  failingTests: string[];
  problems: Problem[];
}

export interface Report {
  /** Failures first. */
  readings: Reading[];
  /** What the output as a whole shows, with the line that shows it. */
  verdict?: { failed: boolean; evidence: string };
}

const FORMATS: Format[] = [
  ...TEST_FORMATS.map((format): Format => ({ ...format, kind: 'test' })),
  ...DIAGNOSTIC_FORMATS,
];
const FILE_ALONE = /^(?:--> |└─ |┃ +|╭─\[|,-\[|Line +)?((?:[A-Z]:)?[\w@./\\()[\]-]+\.[a-z]\w*)(?::\d+|$| .*━)/;
const FILE_DISTANCE = { above: 60, below: 8 };

/** `checks` are those that the command names. */
export function reportOf(printed: Printed, checks: Check[]): Report {
  const named = FORMATS.filter(
    ({ onlyByName, runner }) => !onlyByName || checks.some((check) => check.runner === runner),
  );
  const known = readingsOf(named, printed);
  const isUnread = ({ kind }: Format): boolean =>
    checks.some((check) => check.kind === kind) && !known.some(({ format, failed }) => failed || format.kind === kind);
  // Go prints PASS even then.
  const plain = printed.text.includes('no tests to run') ? [] : readingsOf(PLAIN_FORMATS.filter(isUnread), printed);
  const readings = [...known, ...plain].sort((a, b) => Number(b.failed) - Number(a.failed));
  const general = read(GENERAL_FORMAT, printed.lines);
  const all = general ? [...readings, general] : readings;
  return { readings, verdict: all.find(({ failed }) => failed) ?? all[0] };
}

function readingsOf(formats: Format[], { text, lines }: Printed): Reading[] {
  return formats
    .filter(({ cues }) => cues.some((cue) => text.includes(cue)))
    .flatMap((format) => read(format, lines) ?? []);
}

function read(format: Format, lines: string[]): Reading | null {
  const matching = (pattern?: RegExp): string[] =>
    pattern ? lines.filter((line) => compiled(pattern).test(line)) : [];
  const totalLines = matching(format.totals);
  const testLines = matching(format.failingTest);
  const passingLines = matching(format.passingTest);
  const failingTests = testNames(testLines, lines, format);
  const problems = problemsIn(lines, format);
  const totals = totalLines.length > 0 ? totalsOf(totalLines) : undefined;
  const failure =
    totalLines.find((line) => totalsOf([line]).failed > 0) ??
    matching(format.failed).sort((a, b) => b.length - a.length)[0] ??
    // Totals with no failure outrank a line that only looks like a failing test's.
    (totals && !format.passingTest ? undefined : testLines[0]) ??
    (problems[0] && lines[problems[0].line]);
  const evidence = failure ?? totalLines.at(-1) ?? matching(format.passed)[0] ?? passingLines[0];
  if (evidence === undefined) return null;
  const counted = passingLines.length > 0 ? { passed: passingLines.length, failed: failingTests.length } : undefined;
  const failed = failure !== undefined;
  return { format, failed, evidence, totals: counted ?? totals, failingTests: failed ? failingTests : [], problems };
}

function testNames(testLines: string[], lines: string[], { failingTest, suites }: Format): string[] {
  const nameIn = (match?: string[] | null): string => match?.slice(1).find(Boolean)?.trim() ?? '';
  const groups = new Set(suites && testLines.length > 0 ? Array.from(lines.join('\n').matchAll(suites), nameIn) : []);
  const names = testLines.map((line) => nameIn(failingTest?.exec(line))).filter((name) => !groups.has(name));
  // Sorted, because tests that run in parallel finish in any order.
  const sorted = [...new Set(names)].sort().slice(0, MAX_TESTS * 2);
  // A test fails with its subtest, whose name says more.
  return sorted.filter((name) => !sorted.some((other) => other.startsWith(`${name}/`))).slice(0, MAX_TESTS);
}

function problemsIn(lines: string[], { problem, message, continues, fileIs }: Format): Problem[] {
  const problems = new Map<string, Problem>();
  if (!problem) return [];
  for (const [line, text] of lines.entries()) {
    const groups = compiled(problem).exec(text)?.groups;
    if (!groups) continue;
    const file = groups.file ?? (fileIs && fileNear(lines, line, fileIs));
    // Without its place, `error: …` could be any program's.
    if (!file && fileIs === 'below') continue;
    // Some tools print each complaint again in their summary.
    const key = `${file} ${text}`;
    const rest = continues && lines.slice(line + 1, line + 4).find((next) => continues.test(next));
    const said = `${groups.message ?? message}${rest ? `, ${rest.replace('[ERROR]', '')}` : ''}`;
    if (!problems.has(key)) problems.set(key, { file, message: said.replace(/\s+/g, ' '), line });
  }
  return [...problems.values()];
}

function fileNear(lines: string[], line: number, where: 'above' | 'below'): string | undefined {
  for (let distance = 1; distance <= FILE_DISTANCE[where]; distance += 1) {
    const file = FILE_ALONE.exec(lines[where === 'above' ? line - distance : line + distance] ?? '')?.[1];
    if (file) return file;
  }
  return undefined;
}
