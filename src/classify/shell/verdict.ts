/** Weighs a line's exit status against its output: which checks ran, how each went, and whether anything failed. */

import type { Outcome } from '../../memory/events.ts';
import type { Printed } from '../checks/lines.ts';
import { type Report, reportOf } from '../checks/report.ts';
import { type Check, COMPILERS, checkOf } from '../checks/runners.ts';
import { firstSign, type Sighting, TROUBLE } from '../failures/signs.ts';
import { listed } from './arguments.ts';
import type { ShellCommand } from './parse.ts';
import { isIncidental, isPassive, isProbe, showsOtherText } from './roles.ts';

export interface JudgedCheck {
  command: ShellCommand;
  check: Check;
  /** How it was known to be a check. */
  rule: 'runner' | 'git-hook' | 'output';
  /** Absent when it never started, or when neither status nor output tells. */
  passed?: boolean;
}

export interface Verdict {
  checks: JudgedCheck[];
  /** The command that failed, if one did. */
  culprit?: ShellCommand;
  report: Report;
  sighting: Sighting | null;
}

interface Scene {
  commands: ShellCommand[];
  outcome: Outcome;
  printed: Printed;
  report: Report;
  sighting: Sighting | null;
}

const HOOKED_VERBS = 'commit push merge rebase am cherry-pick';
const HOOK_FAILURE = /\bpre-(?:commit|push)\b.{0,30}\bfailed/i;
const ECHOED_FAILURE = /\b(?:exit|exit[ _]code|status|rc)[:= ]+[1-9]\d{0,2}\)?$/im;

export function verdictOf(commands: ShellCommand[], outcome: Outcome, printed: Printed): Verdict {
  const isActive = !commands.every(isPassive);
  const report = isActive ? reportOf(printed) : { readings: [] };
  const mayHaveFailed = outcome.status === 'error' || commands.some((command) => !isProven(command, outcome));
  const sighting = mayHaveFailed && TROUBLE.test(printed.text) ? firstSign(printed.lines) : null;
  const scene = { commands, outcome, printed, report, sighting };
  const checks = checksIn(scene);
  const failed = failedCheck(checks, scene);
  const culprit = failed?.command ?? failedCommand(checks, scene);
  const judged = checks.map((each) => ({ ...each, passed: each !== failed && outcomeOf(each, culprit, scene) }));
  return { checks: judged, culprit, report, sighting };
}

/** Whether the exit status shows that the command succeeded. */
export function isProven({ decisive }: ShellCommand, { status, hiddenFailure }: Outcome): boolean {
  return decisive && status === 'ok' && !hiddenFailure;
}

function checksIn({ commands, report, printed }: Scene): JudgedCheck[] {
  const known = commands.flatMap((command): JudgedCheck[] => {
    const check = checkOf(command);
    return check ? [{ command, check, rule: 'runner' }] : [];
  });
  if (known.length > 0) return known;
  const { runner = 'git hook', kind = 'lint' } = report.readings[0]?.format ?? {};
  const check = { runner, kind, args: [] };
  const hooked = commands.find(({ program, args }) => program === 'git' && listed(HOOKED_VERBS, args[0] ?? ''));
  if (hooked) {
    return report.verdict || HOOK_FAILURE.test(printed.text) ? [{ command: hooked, check, rule: 'git-hook' }] : [];
  }
  // A script of the project's own is a check when it prints a test runner's totals.
  const script = commands.findLast((command) => !isPassive(command) && !command.upstream);
  const ranTests = report.readings[0]?.totals !== undefined && !commands.some(showsOtherText);
  return script && ranTests ? [{ command: script, check, rule: 'output' }] : [];
}

function failedCheck(checks: JudgedCheck[], scene: Scene): JudgedCheck | undefined {
  const { commands, outcome, printed, report, sighting } = scene;
  const [reading] = report.readings;
  const hasParticulars = report.readings.some(
    ({ totals, problems, failingTests }) => totals || problems.length + failingTests.length > 0,
  );
  if (sighting?.sign.unstarted && !hasParticulars) return undefined;
  if (sighting?.sign.name === 'merge-conflict') return undefined;
  // A task may swallow its runner's status, but a passing run may also print what looks like an error.
  const suspects = checks.filter(({ command }) => !isProven(command, outcome) || reading?.totals?.failed);
  if (report.verdict?.failed || outcome.hiddenFailure) {
    const { runner, kind } = reading?.failed ? reading.format : { runner: '', kind: '' };
    return (
      suspects.find(({ check }) => check.runner === runner) ??
      suspects.find(({ check }) => check.kind === kind) ??
      suspects.find(({ check }) => COMPILERS[check.runner] === runner) ??
      suspects.find(({ check }) => !showsPass(check, report)) ??
      suspects.at(-1)
    );
  }
  const last = commands.findLast((command) => !isPassive(command));
  const suspect = suspects.find(({ command }) => command === last);
  if (suspect?.rule === 'git-hook') return HOOK_FAILURE.test(printed.text) ? suspect : undefined;
  if (!suspect) return undefined;
  if (outcome.status === 'error' && suspect.command.decisive && !isProbeAnswer(scene)) return suspect;
  if (showsPass(suspect.check, report)) return undefined;
  const echoesStatus = commands.some(({ text }) => /\$\?|PIPESTATUS/i.test(text)) && ECHOED_FAILURE.test(printed.text);
  return echoesStatus || (sighting?.sign.conclusive && !commands.some(showsOtherText)) ? suspect : undefined;
}

function failedCommand(checks: JudgedCheck[], scene: Scene): ShellCommand | undefined {
  const { commands, outcome, report, sighting, printed } = scene;
  const line = sighting ? (printed.lines[sighting.line] ?? '') : '';
  const words = line.split(/[\s:'"`/]+/);
  const named = commands.find((command) => !isIncidental(command) && words.includes(command.program));
  const suspects = commands.filter((command) => !isPassive(command) && !isProven(command, outcome));
  const unchecked = suspects.filter((command) => !checks.some((each) => each.command === command));
  const likely = sighting?.sign.unstarted ? suspects[0] : likeliest(unchecked, sighting, printed);
  if (outcome.status === 'error') {
    return isProbeAnswer(scene) ? undefined : (named ?? likely ?? suspects.at(-1) ?? commands.at(-1));
  }
  if (sighting?.sign.unstarted && named && !isProbe(named) && !isProven(named, outcome)) return named;
  if (commands.some(showsOtherText) || (checks.length > 0 && report.verdict)) return undefined;
  const hasComplaints = report.readings.some(({ problems }) => problems.length > 0);
  return sighting?.sign.conclusive || hasComplaints ? likely : undefined;
}

/** The status is the last command's, unless `&&` cut the line short, which only the output can show. */
function likeliest(suspects: ShellCommand[], sighting: Sighting | null, { text }: Printed): ShellCommand | undefined {
  const sources = suspects.filter(({ upstream }) => !upstream || isPassive(upstream));
  const told = sighting ? text.toLowerCase() : '';
  return (
    sources.findLast(({ args }) => /^[a-z]{3,}$/.test(args[0] ?? '') && told.includes(args[0] ?? '')) ?? sources.at(-1)
  );
}

/** Whether a non-zero status only says that a search or a test of some condition came up empty. */
function isProbeAnswer({ commands, sighting, printed }: Scene): boolean {
  const line = sighting ? (printed.lines[sighting.line] ?? '') : '';
  if (sighting?.sign.unstarted) return false;
  const decisive = commands.filter((command) => command.decisive && !isIncidental(command));
  const last = decisive.at(-1);
  if (decisive.some((command) => isProbe(command) && line.startsWith(`${command.program}: `))) return true;
  if (decisive.every(isPassive)) {
    const complains = commands.some(({ program }) => line.startsWith(program === 'git' ? 'fatal: ' : `${program}: `));
    return !complains && (printed.text.trim() === '' || decisive.some(isProbe));
  }
  return last !== undefined && isProbe(last) && last.program !== 'ls' && !sighting;
}

function showsPass({ kind, task }: Check, { readings, verdict }: Report): boolean {
  if (task !== undefined && verdict && !verdict.failed) return true;
  return readings.some(({ format, failed }) => !failed && format.kind === kind);
}

/** How a check went that is not the one that failed. */
function outcomeOf(
  { command, check, rule }: JudgedCheck,
  culprit: ShellCommand | undefined,
  scene: Scene,
): true | undefined {
  const { commands, outcome, report, printed } = scene;
  if (isProven(command, outcome)) return true;
  if (command === culprit) return rule === 'git-hook' && report.verdict && !report.verdict.failed ? true : undefined;
  if (report.readings.some(({ format, failed }) => failed && format.kind === check.kind)) return undefined;
  if (showsPass(check, report)) return true;
  if (culprit && commands.indexOf(culprit) < commands.indexOf(command)) return undefined;
  // Compilers and linters pass in silence. Tests do so only behind a filter that lets failures through.
  if (command.output) return command.decisive || undefined;
  if (check.kind !== 'test')
    return scene.sighting?.sign.name === 'error-words' && !culprit && commands.length <= 3 && !report.verdict
      ? undefined
      : true;
  const seeksFailures = commands.some(({ upstream, args }) => upstream === command && /fail/i.test(args.join(' ')));
  return (seeksFailures && printed.text.trim() === '') || /no tests to run/.test(printed.text) || undefined;
}
