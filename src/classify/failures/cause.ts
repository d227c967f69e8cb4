/** Picks, from all that a failed call printed, the one thing that went wrong first. */

import { compiled } from '../../memory/patterns.ts';
import { fileName } from '../../memory/text.ts';
import { hasWords, type Printed } from '../checks/lines.ts';
import type { Reading } from '../checks/report.ts';
import type { Sighting } from './signs.ts';
import { reasonFor } from './test-reason.ts';

export interface Cause {
  rule: string;
  /** The error, in the tool's words. Empty when it printed none. */
  message: string;
  /** The failing test that the message is about. */
  test?: string;
  /** Whether the message could be any command's, so that the command is part of what the failure is. */
  vague?: boolean;
  /** The output's last lines, which are all that tells failures apart when no line names a cause. */
  context?: string;
  /** The first is where the message points. */
  files: string[];
  /** Every failing test, or every complaint of a compiler or linter. The first is the one described. */
  symptoms: string[];
  /** Where the excerpt begins. */
  line: number;
}

const LOCATION =
  /File "([^"]+)", line \d|(?:^|\s[([]?)((?:file:\/\/|[A-Z]:)?[\w@./\\-]+\.[a-z]\w{0,5})(?::\d|:line \d|::)/g;
const NOT_OURS =
  /node_modules|site-packages|\/(?:lib\/python|pkg\/mod|gems|rustc|vendor|src\/(?:testing|runtime))|^<|^[\w.-]+\.(?:com|org|io|net|dev)$/;
const NEARBY_LINES = 30;
const SHORT_OUTPUT = 8;

export function causeOf(readings: Reading[], sighting: Sighting | null, { lines }: Printed): Cause {
  const failed = readings.filter((reading) => reading.failed);
  const tests = failed.find(({ failingTests }) => failingTests.length > 0);
  const complaints = failed.find(({ problems }) => problems.length > 0);
  if (tests) return testCause(tests, lines);
  if (complaints) return complaintCause(complaints);
  const [outcome] = failed;
  if (sighting && (sighting.sign.conclusive || !outcome)) return signCause(sighting, lines);
  const said = lines.filter((text) => hasWords(text) && !text.startsWith('hint:'));
  // A short error leads with its point, and a long output ends with it.
  const message = outcome?.evidence ?? (said.length <= SHORT_OUTPUT ? said[0] : said.at(-1)) ?? '';
  const rule = outcome ? 'failed-check' : 'exit-status';
  const line = Math.max(0, lines.indexOf(message) - 12);
  return { rule, message, vague: true, context: said.slice(-3).join('\n'), files: [], symptoms: [], line };
}

function testCause({ failingTests, format }: Reading, lines: string[]): Cause {
  const [test = '', ...others] = failingTests;
  const { reason, line } = reasonFor(test, others, format, lines);
  const files = filesIn([test.replace(/ > .*/, '::'), ...lines.slice(line, line + NEARBY_LINES)]);
  return { rule: 'failing-test', message: reason, test, files, symptoms: failingTests, line };
}

function complaintCause({ problems }: Reading): Cause {
  const { message = '', line = 0 } = problems[0] ?? {};
  const files = problems.flatMap(({ file }) => file ?? []);
  return { rule: 'diagnostic', message, files, symptoms: problems.map((problem) => problem.message), line };
}

function signCause({ sign, text, line }: Sighting, lines: string[]): Cause {
  const message = text.endsWith(':') ? `${text} ${lines.slice(line + 1).find((next) => next !== '') ?? ''}` : text;
  const cause = { rule: sign.name, message, symptoms: [], line: Math.max(0, line - (sign.last ? 8 : 2)) };
  if (sign.name === 'merge-conflict') {
    const files = lines.flatMap(
      (each) => /^CONFLICT \(.*?\): (?:Merge conflict in (.+)|(\S+))/.exec(each)?.slice(1).find(Boolean) ?? [],
    );
    return { ...cause, message: `Merge conflict in ${fileName(files[0] ?? '')}`, files };
  }
  const files = sign.last ? filesIn(lines.slice(Math.max(0, line - NEARBY_LINES), line + NEARBY_LINES)) : [];
  return { ...cause, files, vague: !sign.conclusive };
}

function filesIn(lines: string[]): string[] {
  return lines
    .flatMap((line) => Array.from(line.matchAll(compiled(LOCATION)), ([, quoted, bare]) => quoted ?? bare ?? ''))
    .filter((file) => !compiled(NOT_OURS).test(file))
    .map((file) => file.replace('file://', ''));
}
