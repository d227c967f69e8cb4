/** Weighs a line's exit status against its output: which command failed, if any, and how each check went. */

import type { Report } from '../checks/report.ts';
import { type Check, COMPILERS } from '../checks/runners.ts';
import { listed } from './arguments.ts';
import type { ShellCommand } from './parse.ts';
import { isIncidental, isPassive, isProbe, showsOtherText } from './roles.ts';
import { type CheckCommand, HOOK_FAILURE, isProbeAnswer, isProven, isSignedBy, type Scene } from './scene.ts';
import { silenceIsPass } from './silence.ts';

export interface JudgedCheck extends CheckCommand {
  /** Absent when it never started, or when neither status nor output tells. */
  passed?: boolean;
}

export interface Verdict {
  checks: JudgedCheck[];
  /** The command that failed, if one did. */
  culprit?: ShellCommand;
}

/** The output of `echo "exit: $?"` after a failure. */
const ECHOED_FAILURE = /\b(?:exit|exit[ _]code|status|rc)[:= ]{1,3}[1-9]\d{0,2}\)?$/im;
const TIMED_OUT = 124;
/** The statuses of a command that ran out of time or was killed. */
const CUT_SHORT = [TIMED_OUT, 137, 143];

export function verdictOf(scene: Scene): Verdict {
  const failed = failedCheck(scene);
  const culprit = failed?.command ?? failedCommand(scene);
  const checks = scene.checks.map((each) => ({ ...each, passed: each !== failed && hasPassed(each, culprit, scene) }));
  return { checks, culprit };
}

function failedCheck(scene: Scene): CheckCommand | undefined {
  const { commands, checks, outcome, printed, report, sighting } = scene;
  const hasParticulars = report.readings.some(
    ({ totals, problems, failingTests }) => totals || problems.length + failingTests.length > 0,
  );
  if ((sighting?.sign.unstarted && !hasParticulars) || sighting?.sign.name === 'merge-conflict') return undefined;
  // A passing run may print what looks like an error, so only the plainest signs outweigh a status of 0.
  const isPlain = report.readings.some(({ totals, failed, format }) => totals?.failed || (failed && format.onlyByName));
  const suspects = checks.filter(({ command }) => isPlain || !isProven(command, outcome));
  if (report.verdict?.failed || outcome.hiddenFailure) return checkBehind(report, suspects);

  const last = commands.findLast((command) => !isPassive(command));
  const suspect = suspects.find(({ command }) => command === last);
  if (!suspect || CUT_SHORT.includes(outcome.exitCode ?? 0) || sighting?.sign.name === 'timeout') return undefined;
  if (suspect.rule === 'git-hook') return HOOK_FAILURE.test(printed.text) ? suspect : undefined;
  const preparations = commands.filter((command) => !checks.some((each) => each.command === command));
  if (preparations.some((command) => isSignedBy(command, sighting))) return undefined;
  if (outcome.status === 'error' && suspect.command.decisive && !isProbeAnswer(scene)) return suspect;
  if (showsPass(suspect.check, report)) return undefined;
  const echoesFailure = commands.some(({ text }) => /\$\?|PIPESTATUS/i.test(text)) && ECHOED_FAILURE.test(printed.text);
  const showsError = sighting?.sign.conclusive || sighting?.sign.name === 'logged-error';
  return echoesFailure || (showsError && !showsOtherText(commands)) ? suspect : undefined;
}

/** Which of a line's checks printed the failure. */
function checkBehind(report: Report, suspects: CheckCommand[]): CheckCommand | undefined {
  const format = report.readings.find(({ failed }) => failed)?.format;
  return (
    suspects.find(({ check }) => check.runner === format?.runner) ??
    suspects.find(({ check }) => check.kind === format?.kind) ??
    suspects.find(({ check }) => format && COMPILERS[check.runner] === format.runner) ??
    suspects.find(({ check }) => !showsPass(check, report)) ??
    suspects.at(-1)
  );
}

function failedCommand(scene: Scene): ShellCommand | undefined {
  const { commands, checks, outcome, report, sighting } = scene;
  const words = sighting?.text.split(/[\s:'"`/]+/) ?? [];
  const named = commands.find(
    (command) => (command.program === 'cd' || !isIncidental(command)) && words.includes(command.program),
  );
  const suspects = commands.filter((command) => !isPassive(command) && !isProven(command, outcome));
  const unchecked = suspects.filter((command) => !checks.some((each) => each.command === command));
  const likely = sighting?.sign.unstarted ? suspects[0] : likeliest(unchecked, scene);
  // `timeout 5 npm start` is meant to end this way.
  if (outcome.exitCode === TIMED_OUT && checks.length === 0 && !sighting?.sign.conclusive) return undefined;
  if (outcome.status === 'error') {
    return isProbeAnswer(scene) ? undefined : (named ?? likely ?? suspects.at(-1) ?? commands.at(-1));
  }
  // With no exit status at all, a program's complaint under its own name is the only word on it.
  const complainer = commands.find(({ program }) => sighting?.text.startsWith(`${program}: `));
  if (outcome.status === 'unknown' && sighting?.sign.name === 'program-error' && complainer) {
    return isProbeAnswer(scene) ? undefined : complainer;
  }
  if (sighting?.sign.unstarted && named && !isProbe(named) && !isProven(named, outcome)) return named;
  if (likely?.program === 'git' && listed('merge-conflict rejected', sighting?.sign.name ?? '')) return likely;
  const signer = unchecked.find((command) => command.program !== 'git' && isSignedBy(command, sighting));
  if (signer && sighting?.sign.conclusive) return signer;
  // Tests that pass may log any error.
  if (showsOtherText(commands) || (checks.length > 0 && report.verdict?.failed === false)) return undefined;

  return sighting?.sign.conclusive || report.verdict?.failed ? likely : undefined;
}

/** The status is the last command's, unless `&&` cut the line short, which only the output can show. */
function likeliest(suspects: ShellCommand[], { sighting, printed }: Scene): ShellCommand | undefined {
  const sources = suspects.filter(({ upstream }) => !upstream || isPassive(upstream));
  const told = sighting ? printed.text.toLowerCase() : '';
  const quoted = sighting?.text.match(/(?<=['"`])[^'"`\s]+/g) ?? [];
  return (
    sources.find(({ args }) => quoted.some((word) => args.includes(word))) ??
    sources.findLast(({ args: [verb = ''] }) => /^[a-z]{3,}$/.test(verb) && told.includes(verb)) ??
    sources.at(-1)
  );
}

function showsPass({ kind, task }: Check, { readings, verdict }: Report): boolean {
  if (task !== undefined && verdict?.failed === false) return true;
  return readings.some(({ format, failed }) => !failed && format.kind === kind);
}

/** For a check other than the one that failed. */
function hasPassed(each: CheckCommand, culprit: ShellCommand | undefined, scene: Scene): true | undefined {
  const { commands, outcome, printed, report } = scene;
  const { command, check, rule } = each;
  if (isProven(command, outcome) || (command.witness && printed.lines.includes(command.witness))) return true;
  if (command === culprit) return (rule === 'git-hook' && report.verdict?.failed === false) || undefined;
  if (report.readings.some(({ format, failed }) => failed && format.kind === check.kind)) return undefined;
  if (showsPass(check, report)) return true;
  if (culprit && commands.indexOf(culprit) < commands.indexOf(command)) return undefined;
  return silenceIsPass(each, culprit !== undefined, scene) || undefined;
}
