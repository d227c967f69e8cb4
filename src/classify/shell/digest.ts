import type { FileEdit, ToolCall } from '../../memory/events.ts';
import type { CallDigest, Finding } from '../../memory/steps.ts';
import { clip } from '../../memory/text.ts';
import { COMMAND_LENGTH, MAX_FILES, MAX_TESTS } from '../bounds.ts';
import { checkFinding } from '../checks/finding.ts';
import { printedBy } from '../checks/lines.ts';
import { COMPILERS } from '../checks/runners.ts';
import { decisionsInCall } from '../decisions/in-call.ts';
import { editFindings } from '../edits/findings.ts';
import { type Cause, causeOf } from '../failures/cause.ts';
import { failureFinding } from '../failures/finding.ts';
import { withoutIncidentals } from '../failures/fingerprint.ts';
import { type Job, runOf } from '../failures/jobs.ts';
import { type Place, withRelativePaths } from '../place.ts';
import { operands } from './arguments.ts';
import { checkJob, commandJob, MERGE, nameOf, typed } from './jobs.ts';
import { lookFindings } from './looks.ts';
import { messagesIn } from './messages.ts';
import { parseShell, pathIn, type ShellCommand } from './parse.ts';
import { isOwnCommand, isPassive } from './roles.ts';
import { isProven, type Scene, sceneOf } from './scene.ts';
import { type JudgedCheck, type Verdict, verdictOf } from './verdict.ts';
import { shellEdits } from './writes.ts';

interface Shell {
  command: string;
  edits?: FileEdit[];
}

/** Everything that is known of one shell call. */
interface Line extends Omit<Scene, 'checks'>, Verdict {
  /** As it is stored. */
  text: string;

  place: Place;
}

const FAILED_PACKAGE = /^FAIL\t(\S+)/gm;

/** Null for a line that only looks at our own memory. */
export function shellDigest(call: ToolCall, shell: Shell, place: Place): CallDigest | null {
  const commands = parseShell(shell.command);
  if (commands.some((command) => isOwnCommand(command) || showsOwnFile(command, place))) return null;
  const printed = printedBy(call.outcome.output);
  const text = clip(withRelativePaths(shell.command.slice(0, 2 * COMMAND_LENGTH).trim(), place), COMMAND_LENGTH);
  const scene = sceneOf(commands, call.outcome, printed);
  const line: Line = { ...scene, ...verdictOf(scene), text, place };
  const { culprit } = line;
  const cause = culprit && causeOf(scene.report.readings, scene.sighting, printed);
  const failure = culprit && cause && failureOf(culprit, cause, line);
  const stoppedAt = culprit && call.outcome.status === 'error' ? commands.indexOf(culprit) : commands.length;
  const finished = commands.slice(0, cause?.rule === 'shell-syntax' ? 0 : stoppedAt);
  const edits = shell.edits ?? shellEdits(finished, place);
  const findings = [
    ...editFindings(edits, text),
    ...checkFindings(line),
    ...(failure ? [failure] : []),
    ...decisionsInCall(call, [...messagesIn(finished), ...documentsIn(edits)]),
    ...lookFindings(finished, printed.text, place),
  ];
  const jobs = failure?.content.slip ? [] : jobsIn(line, cause);
  return jobs.length > 0 ? { findings, run: runOf(text, jobs, !culprit) } : { findings };
}

function showsOwnFile(command: ShellCommand, place: Place): boolean {
  return (
    command.program !== 'git' && operands(command.args).some((path) => place.isOwnFile(pathIn(command.folder, path)))
  );
}

function documentsIn(edits: FileEdit[]): { kind: 'document'; text: string; path: string }[] {
  return edits
    .filter(({ path, diff }) => diff !== '' && /\.(?:mdx?|rst|txt|adoc)$/.test(path))
    .map(({ path, diff }) => ({ kind: 'document', path, text: (diff.match(/(?<=^\+).*/gm) ?? []).join('\n') }));
}

/** One finding for the line: its failed check if there is one, else its tests, else its last check. */
function checkFindings({ checks, report, outcome, text, place }: Line): Finding[] {
  const known = checks.filter(({ passed }) => passed !== undefined);
  const main =
    known.find(({ passed }) => !passed) ?? known.findLast(({ check }) => check.kind === 'test') ?? known.at(-1);
  if (!main) return [];
  const { command, check, rule, passed = false } = main;
  const label = rule === 'git-hook' ? `hook of ${nameOf(command)}` : typed(command, place);
  const byStatus = passed ? isProven(command, outcome) : outcome.status === 'error';
  const evidence = `${check.runner} ran, and its ${byStatus ? 'exit status' : 'output'} gave the outcome`;
  return [checkFinding({ check, passed, label, command: text, rule, evidence }, report.readings)];
}

function failureOf(culprit: ShellCommand, cause: Cause, line: Line): Finding {
  const { outcome, printed, place, checks } = line;

  const status = outcome.exitCode === undefined ? 'the command failed' : `exit status ${outcome.exitCode}`;
  const shown = line.report.verdict?.failed ? line.report.verdict.evidence : cause.message;
  const failure = {
    cause,
    subject: cause.rule === 'shell-syntax' ? 'Shell' : subjectOf(culprit, checks),
    files: filesOf(culprit, cause, line),
    evidence: outcome.status === 'error' ? status : `the output shows it: ${shown}`,
    command: line.text,
    slip: cause.rule === 'shell-syntax' || isPassive(culprit),
  };
  return failureFinding(failure, printed, place);
}

function subjectOf(culprit: ShellCommand, checks: JudgedCheck[]): string {
  const name = nameOf(culprit);
  const own = checks.find(({ command, passed }) => command === culprit && !passed);
  if (own?.rule === 'git-hook') return `Hook of ${name}`;
  const isNamed = own?.check.task !== undefined && name.includes(own.check.task);
  return own?.rule === 'runner' && !isNamed ? own.check.runner : name;
}

function filesOf(culprit: ShellCommand, { files, test }: Cause, { place }: Line): string[] {
  // Go names a test's file without its folder, which only a command that names one package can supply.
  const [only, ...more] = operands(culprit.args).filter((arg) => arg.startsWith('./'));
  const inPackage = (file: string): string[] =>
    only && more.length === 0 && !only.endsWith('...') ? [pathIn(only, file)] : [];
  return files
    .slice(0, 10 * MAX_FILES)
    .flatMap((file) => (test && /^\w+\.go$/.test(file) ? inPackage(file) : file))
    .map((file) => place.relative(pathIn(culprit.folder, file)));
}

function jobsIn(line: Line, cause: Cause | undefined): Job[] {
  const { commands, checks, culprit, report, printed, place } = line;
  const ranNothing = /no tests to run/.test(printed.text) ? !report.verdict : report.readings[0]?.totals?.passed === 0;
  return commands.flatMap((command, index) => {
    const check = checks.find((each) => each.command === command);
    if (!check && (isPassive(command) || (command.upstream && command !== culprit))) return [];
    const job = check ? checkJob(check, report.readings, printed, place) : commandJob(command, place);
    if (command === culprit && cause) return [{ ...job, ...failedPart(job, culprit, cause, line), passed: false }];
    const passed = check ? check.passed && !ranNothing : !culprit || index < commands.indexOf(culprit);
    return [passed ? { ...job, passed } : job];
  });
}

function failedPart(
  job: Job,
  culprit: ShellCommand,
  cause: Cause,
  line: Line,
): Pick<Job, 'tools' | 'symptoms' | 'places'> {
  const packages = Array.from(line.printed.text.matchAll(FAILED_PACKAGE), (match) => match[1] ?? '');
  const places = [...new Set([...filesOf(culprit, cause, line).slice(0, 1), ...packages])].slice(0, MAX_FILES);
  const symptoms = cause.symptoms.slice(0, MAX_TESTS).map((each) => (cause.test ? each : withoutIncidentals(each)));
  if (cause.rule === 'merge-conflict') return { tools: [MERGE], places };
  const complaint = line.report.readings.find(({ problems }) => problems.length > 0)?.format.runner;
  const compilers = Object.values(COMPILERS);
  // That the code compiles says nothing of a failed test or a lint rule, nor of test code, which builds leave out.
  const tools = job.tools.filter((tool, index) => index === 0 || !compilers.includes(tool));
  const byCompiler = complaint && !cause.test && !/test/i.test(cause.files[0] ?? '');
  return { tools: byCompiler ? [...new Set([...tools, complaint])] : tools, symptoms, places };
}
