import type { FileEdit, ToolAction, ToolCall } from '../../memory/events.ts';
import type { CallDigest, Finding } from '../../memory/steps.ts';
import { clip } from '../../memory/text.ts';
import { COMMAND_LENGTH } from '../bounds.ts';
import { checkFinding } from '../checks/finding.ts';
import { printedBy } from '../checks/lines.ts';
import { decisionsInCall, type Written } from '../decisions/in-call.ts';
import { editFindings } from '../edits/findings.ts';
import { failureFinding } from '../failures/finding.ts';
import { runOf } from '../failures/jobs.ts';
import { type Place, withRelativePaths } from '../place.ts';
import { operands } from './arguments.ts';
import { failureOf } from './failure.ts';
import { jobsIn } from './jobs.ts';
import type { Line } from './line.ts';
import { lookFindings } from './looks.ts';
import { messagesIn } from './messages.ts';
import { nameOf, typed } from './names.ts';
import { parseShell, pathIn, type ShellCommand } from './parse.ts';
import { isOwnCommand } from './roles.ts';
import { isProven, sceneOf } from './scene.ts';
import { verdictOf } from './verdict.ts';
import { shellEdits } from './writes.ts';

type ShellAction = Extract<ToolAction, { type: 'shell' }>;

/** Null for a line that never ran, or that touches our own memory, whose text would come back as new. */
export function shellDigest(call: ToolCall, action: ShellAction, place: Place): CallDigest | null {
  const commands = parseShell(action.command);
  if (commands.some((command) => isOwnCommand(command) || namesOwnFile(command, place))) return null;
  const scene = sceneOf(commands, call.outcome, printedBy(call.outcome.output));
  const shortened = withRelativePaths(action.command.slice(0, 2 * COMMAND_LENGTH).trim(), place);
  const text = clip(shortened.replace(/^cd "?\."?(?: && |; |\n)/, ''), COMMAND_LENGTH);
  const line: Line = { ...scene, ...verdictOf(scene), text, place };
  if (isRefusal(line)) return null;
  const failure = failureOf(line);
  const finished = failure?.cause.rule === 'shell-syntax' ? [] : finishedIn(line);
  const edits = action.edits ?? shellEdits(finished, place);
  const findings = [
    ...editFindings(edits, text),
    ...checkFindings(line),
    ...(failure ? [failureFinding(failure, line.printed, place)] : []),
    ...decisionsInCall(call, [...messagesIn(finished), ...documentsIn(edits)]),
    ...lookFindings(finished, line.printed.text, place),
  ];
  const jobs = jobsIn(line, failure);
  return jobs.length > 0 ? { findings, run: runOf(text, jobs, !failure) } : { findings };
}

/** Committing saved responses is ordinary work. */
function namesOwnFile({ program, args, folder }: ShellCommand, place: Place): boolean {
  const paths = operands(args).filter((arg) => arg.length < 1000 && /[./]/.test(arg));
  return program !== 'git' && paths.some((path) => place.isOwnFile(pathIn(folder, path)));
}

/** Older hosts give what the user typed when refusing as the call's error. Git's own errors are never bare prose. */
function isRefusal({ culprit, outcome, sighting, report, printed }: Line): boolean {
  const isBareLine = printed.lines.length === 1 && printed.text !== '' && !sighting?.sign.conclusive && !report.verdict;
  return culprit?.program === 'git' && outcome.exitCode === undefined && isBareLine;
}

function finishedIn({ commands, culprit, outcome }: Line): ShellCommand[] {
  return culprit && outcome.status !== 'ok' ? commands.slice(0, commands.indexOf(culprit)) : commands;
}

function documentsIn(edits: FileEdit[]): Written[] {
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
  const label = rule === 'git-hook' ? `hook of ${nameOf(command)}` : withRelativePaths(typed(command, place), place);
  const byStatus = passed ? isProven(command, outcome) : outcome.status === 'error';
  const evidence = `${check.runner} ran, and its ${byStatus ? 'exit status' : 'output'} gave the outcome`;
  return [checkFinding({ check, passed, label, command: text, rule, evidence }, report.readings)];
}
