/** What a shell call's exit status and output show, before any blame is laid. */

import type { Outcome } from '../../memory/events.ts';
import { compiled } from '../../memory/patterns.ts';
import type { Printed } from '../checks/lines.ts';
import { type Report, reportOf } from '../checks/report.ts';
import { type Check, checkOf } from '../checks/runners.ts';
import { firstSign, type Sighting } from '../failures/signs.ts';
import { listed } from './arguments.ts';
import type { ShellCommand } from './parse.ts';
import { isIncidental, isPassive, isProbe, showsOtherText } from './roles.ts';

export interface CheckCommand {
  command: ShellCommand;
  check: Check;
  /** How it was known to be a check. */
  rule: 'runner' | 'git-hook' | 'output';
}

export interface Scene {
  commands: ShellCommand[];
  checks: CheckCommand[];
  outcome: Outcome;
  printed: Printed;
  report: Report;
  sighting: Sighting | null;
}

/** Output without one of these words needs no closer look. */
const TROUBLE =
  /err|fail|fatal|conflict|not |no (?:such|match|module|rule|target)|denied|unmatched|unknown|unrecog|invalid|illegal|unexpected|bad |reject|exception|panic|\*\* |can't|curl: |gh: |graphql|fault|unable|refused|timed out/i;
const HOOKED_VERBS = 'commit push merge rebase am cherry-pick';
export const HOOK_FAILURE: RegExp = /\bpre-(?:commit|push)\b.{0,30}\bfailed/i;

export function sceneOf(commands: ShellCommand[], outcome: Outcome, printed: Printed): Scene {
  const active = commands.filter((command) => !isPassive(command));
  const known = active.flatMap((command): CheckCommand[] => {
    const check = checkOf(command);
    return check ? [{ command, check, rule: 'runner' }] : [];
  });
  const named = known.map(({ check }) => check);
  const report = active.length > 0 ? reportOf(printed, named) : { readings: [] };
  const mayHideFailure =
    commands.some((command) => !isProven(command, outcome)) && compiled(TROUBLE).test(printed.text);
  const isExplained = known.length > 0 && report.readings.some(({ failingTests }) => failingTests.length > 0);
  const sighting = !isExplained && (outcome.status === 'error' || mayHideFailure) ? firstSign(printed.lines) : null;
  const isHookToBlame = report.verdict?.failed && HOOK_FAILURE.test(printed.text);
  const checks = known.length > 0 && !isHookToBlame ? known : [...known, ...checksShown(commands, report, printed)];
  return { commands, checks, outcome, printed, report, sighting };
}

/** Whether the exit status shows that the command succeeded. */
export function isProven({ decisive }: ShellCommand, { status, hiddenFailure }: Outcome): boolean {
  return decisive && status === 'ok' && !hiddenFailure;
}

/** Whether a non-zero status only says that a search or a test of some condition came up empty. */
export function isProbeAnswer({ commands, sighting, printed }: Scene): boolean {
  if (sighting?.sign.unstarted) return false;

  const decisive = commands.filter((command) => command.decisive && !isIncidental(command));

  if (decisive.every(isPassive)) {
    const complains = commands.some((command) => isSignedBy(command, sighting));
    return !complains && (printed.text.trim() === '' || decisive.some(isProbe));
  }
  // A failed `ls` would have said what it missed.
  const last = decisive.at(-1);
  return last !== undefined && isProbe(last) && last.program !== 'ls' && !sighting;
}

/** Whether the error line begins as this program's do. */
export function isSignedBy({ program }: ShellCommand, sighting: Sighting | null): boolean {
  const [signature] = sighting?.text.split(/[: ]/, 1) ?? [];
  return signature === (program === 'git' ? 'fatal' : program);
}

/** Checks that only the output reveals: those of a git hook, and a script that prints a test runner's totals. */
function checksShown(commands: ShellCommand[], { readings, verdict }: Report, printed: Printed): CheckCommand[] {
  const [reading] = readings;
  const check: Check = { runner: reading?.format.runner ?? 'git hook', kind: reading?.format.kind ?? 'lint', args: [] };
  const hooked = commands.find(({ program, args }) => program === 'git' && listed(HOOKED_VERBS, args[0] ?? ''));
  if (hooked) return verdict || HOOK_FAILURE.test(printed.text) ? [{ command: hooked, check, rule: 'git-hook' }] : [];
  const script = commands.findLast((command) => !isPassive(command) && !command.upstream);
  return script && reading?.totals && !showsOtherText(commands) ? [{ command: script, check, rule: 'output' }] : [];
}
