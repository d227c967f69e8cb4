import { MAX_FILES } from '../bounds.ts';
import { causeOf } from '../failures/cause.ts';
import type { Failure } from '../failures/finding.ts';
import { operands } from './arguments.ts';
import type { Line } from './line.ts';
import { nameOf } from './names.ts';
import { pathIn, type ShellCommand } from './parse.ts';
import { isPassive } from './roles.ts';

export function failureOf(line: Line): Failure | undefined {
  const { culprit, outcome, report, sighting, printed, place } = line;
  if (!culprit) return undefined;
  const cause = causeOf(report.readings, sighting, printed);
  const isMistyped = cause.rule === 'shell-syntax';
  const status = outcome.exitCode === undefined ? 'the command failed' : `exit status ${outcome.exitCode}`;
  const shown = report.verdict?.failed ? report.verdict.evidence : cause.message;
  return {
    cause,
    subject: isMistyped ? 'Shell' : subjectOf(culprit, line),
    files: cause.files
      .slice(0, 10 * MAX_FILES)
      .flatMap((file) => (cause.test && /^\w+\.go$/.test(file) ? inGoPackage(file, culprit) : file))
      .map((file) => place.relative(pathIn(culprit.folder, file))),
    evidence: outcome.status === 'error' ? status : `the output shows it: ${shown}`,
    command: line.text,
    slip: isMistyped || isPassive(culprit),
  };
}

function subjectOf(culprit: ShellCommand, { checks }: Line): string {
  const name = nameOf(culprit);
  const own = checks.find(({ command, passed }) => command === culprit && !passed);
  if (own?.rule === 'git-hook') return `Hook of ${name}`;
  const namesTask = own?.check.task !== undefined && name.includes(own.check.task);
  return own?.rule === 'runner' && !namesTask ? own.check.runner : name;
}

/** Go names a test's file without its folder, which only a command that names one package can supply. */
function inGoPackage(file: string, { args }: ShellCommand): string[] {
  const [only, ...more] = operands(args).filter((arg) => arg.startsWith('./'));
  return only && more.length === 0 && !only.endsWith('...') ? [pathIn(only, file)] : [];
}
