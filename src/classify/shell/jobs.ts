/** Describes the commands of a line for comparison with earlier and later ones. */

import { idOf } from '../../memory/ids.ts';
import { MAX_FILES, MAX_TESTS } from '../bounds.ts';
import { reachOf, withFailedPart } from '../checks/reach.ts';
import { COMPILERS, checkOf } from '../checks/runners.ts';
import type { Failure } from '../failures/finding.ts';
import { withoutIncidentals } from '../failures/fingerprint.ts';
import { type Job, wordsOf } from '../failures/jobs.ts';
import { withRelativePaths } from '../place.ts';
import { hasOption, listed, operands } from './arguments.ts';
import type { Line } from './line.ts';
import { equivalentsOf, nameOf, typed } from './names.ts';
import { downstreamOf, parseShell, type ShellCommand } from './parse.ts';
import { isPassive, prepares, showsOtherText, triesBaseline } from './roles.ts';
import { isProven } from './scene.ts';
import type { JudgedCheck } from './verdict.ts';

/** The name under which a merge conflict and whatever concludes the merge meet. */
const MERGE = 'finish merge';
/** How npm, yarn, bun and mise announce the command that a task runs. */
const ECHOED_COMMAND = /^[>$] (?!\S+@\d)(\S+.*)/;
const FAILED_PACKAGE = /^FAIL\t(\S+)/gm;

export function jobsIn(line: Line, failure: Failure | undefined): Job[] {
  const { commands, checks, culprit, report, printed } = line;
  if (failure?.slip || commands.every(isPassive)) return [];
  const ranNothing = printed.text.includes('no tests to run')
    ? !report.verdict
    : report.readings[0]?.totals?.passed === 0;
  const provesNothing = triesBaseline(commands);
  return commands.flatMap((command, index) => {
    const check = checks.find((each) => each.command === command);
    if (!check && isPassive(command) && !listed('export unset', command.program)) return [];
    const job = check ? checkJob(check, line) : commandJob(command, line);
    if (command === culprit && failure)
      return {
        ...job,
        ...whatFailed(job, failure, line),
        ...endingOf(line),
        ...(job.reach && { reach: withFailedPart(job.reach, printed.text) }),
        passed: false,
      };
    if (provesNothing) return job;
    if (check) return check.passed && !(ranNothing && check.check.kind === 'test') ? { ...job, passed: true } : job;
    if (culprit) return index < commands.indexOf(culprit) ? { ...job, passed: true } : job;
    if (isProven(command, line.outcome)) return { ...job, passed: true };
    return hintsAtTrouble(command, line) ? job : { ...job, ...endingOf(line), passed: true };
  });
}

/** Words too weak to show a failure still cast doubt on a success. Git's output quotes commit messages. */
function hintsAtTrouble({ program }: ShellCommand, { sighting, commands, checks }: Line): boolean {
  return sighting !== null && program !== 'git' && checks.length === 0 && !showsOtherText(commands);
}

/** Longer numbers are times and ids, where a single digit may be a count of errors. */
function endingOf({ printed, commands }: Line): Pick<Job, 'ending'> {
  const last = printed.lines.findLast((text) => text !== '');
  return last && !showsOtherText(commands) ? { ending: idOf('fingerprint', last.replace(/\d[\d.:]+/g, '')) } : {};
}

function commandJob(command: ShellCommand, { place }: Line): Job {
  const name = nameOf(command);
  const concludesMerge = name === 'git commit' || (command.program === 'git' && command.args.includes('--continue'));
  const given = [...operands(command.args).slice(name.split(' ').length - 1), command.input ?? ''].join(' ');
  // Giving up, or going round a hook, is not the same job done.
  const evades = hasOption(command.args, '--abort --no-verify --help --version --dry-run');
  return {
    text: typed(command, place),
    tools: evades ? [`${name} (evaded)`] : [name, ...equivalentsOf(name), ...(concludesMerge ? [MERGE] : [])],
    words: name === 'git commit' ? [] : wordsOf(withRelativePaths(given.slice(0, 2000), place)),
    ...(prepares(command) && { prepares: true }),
  };
}

function checkJob(judged: JudgedCheck, line: Line): Job {
  const { command, check, rule } = judged;
  const own = rule === 'runner' ? [check.runner] : commandJob(command, line).tools;
  const under = check.task !== undefined || rule !== 'runner' ? runnersUnder(judged, line) : [];
  const search = downstreamOf(command, line.commands).find(({ program }) => listed('grep rg', program));
  const isNarrow = search && !line.report.verdict && !/ -\w*v|error|fail/i.test(search.text);
  return {
    text: typed(command, line.place),
    tools: [...new Set([...own, ...under].flatMap((tool) => [tool, COMPILERS[tool] ?? tool]))],
    kind: check.kind,
    reach: reachOf(check, command, line.place),
    ...(isNarrow && { sought: operands(search.args, '-A -B -C')[0] }),
    ...(hasOption(command.args, '--fix --write -u --update --snapshot-update') && { prepares: true }),
  };
}

/** The runners that a task or a hook ran, known by their output or by the commands that it echoed. */
function runnersUnder({ check, passed }: JudgedCheck, { report, printed }: Line): string[] {
  const seen = report.readings.filter(({ format, failed }) => format.kind === check.kind && failed !== passed);
  const echoed = printed.lines
    .flatMap((text) => ECHOED_COMMAND.exec(text)?.[1] ?? [])
    .slice(0, 8)
    .flatMap(parseShell)
    .flatMap((command) => checkOf(command) ?? [])
    .filter(({ kind }) => passed || kind === check.kind);
  return [...seen.map(({ format }) => format), ...echoed].flatMap(({ runner }) => runner || []);
}

function whatFailed(job: Job, { cause, files }: Failure, line: Line): Pick<Job, 'tools' | 'symptoms' | 'places'> {
  const packages = Array.from(line.printed.text.matchAll(FAILED_PACKAGE), (match) => match[1] ?? '');
  const places = [...new Set([...files.slice(0, 1), ...packages])].slice(0, MAX_FILES);
  const symptoms = cause.symptoms.slice(0, MAX_TESTS).map((each) => (cause.test ? each : withoutIncidentals(each)));
  if (cause.rule === 'merge-conflict') return { tools: [MERGE], places };
  // That the code compiles says nothing of a failed test or a lint rule, nor of test code, which builds leave out.
  const compilers = Object.values(COMPILERS);
  const tools = job.tools.filter((tool, index) => index === 0 || !compilers.includes(tool));
  const complainer = line.report.readings.find(({ problems }) => problems.length > 0)?.format.runner;
  const isSeenByIt = complainer && !cause.test && !(compilers.includes(complainer) && /test/i.test(files[0] ?? ''));
  return { tools: isSeenByIt ? [...new Set([...tools, complainer])] : tools, symptoms, places };
}
