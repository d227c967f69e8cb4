/** What sort of thing a command does, which decides what its output and its exit status can mean. */

import { hasOption, listed, operands } from './arguments.ts';
import type { ShellCommand } from './parse.ts';

/** A non-zero exit from these is an answer: nothing found, or the files differ. */
const PROBES =
  'grep rg ag ack fgrep zgrep find fd ls test which type command whereis diff cmp pgrep pkill kill killall lsof stat false findstr Select-String Test-Path';
const GIT_PROBES = 'grep diff check-ignore merge-base show-ref rev-parse config ls-files ls-remote';

/** These print what is already there, so an error in their output is not their own. */
const VIEWERS =
  'cat bat head tail less more nl sed awk cut sort uniq tr wc jq yq tee tree file du df ps xxd od hexdump strings ' +
  'column zcat journalctl dmesg printenv env history comm paste base64 readlink realpath basename dirname ' +
  'Get-Content Get-ChildItem Select-Object Out-String';
const GIT_VIEWERS =
  'status log show blame reflog shortlog describe cat-file ls-tree rev-list for-each-ref remote branch';
const FETCHERS = 'curl wget http ssh';
const VIEWING_VERBS = 'api logs log view show list ls ps status inspect describe diff checks watch info';

/** These do nothing that could be the point of a call. */
const INCIDENTALS =
  'cd pushd popd pwd echo printf sleep wait true : set export unset date exit read whoami uname clear';

/** Words in a command that changes what later commands run on. */
const PREPARES =
  'install i ci add get sync tidy restore update upgrade uninstall remove link rebuild download vendor venv ' +
  'generate gen codegen migrate migration seed setup init create drop reset clean prune up down start restart stop ' +
  'fmt format fix write w u gofmt goimports gofumpt black isort rustfmt ' +
  'pull fetch rebase merge stash checkout switch revert login trust use config ' +
  'export unset source chmod chown mkdir ln cp mv rm touch kill pkill killall';

export function isProbe({ program, args }: ShellCommand): boolean {
  // These exit as the CI run that they show did.
  if (program === 'gh') return listed('checks watch', args[1] ?? '');
  return listed(PROBES, program) || (program === 'git' && listed(GIT_PROBES, args[0] ?? ''));
}

export function isIncidental({ program }: ShellCommand): boolean {
  return listed(INCIDENTALS, program);
}

/** Whether it only looks at things. */
export function isPassive(command: ShellCommand): boolean {
  const { program, args } = command;
  if (listed('kill pkill killall', program)) return false;
  if (isProbe(command) || isIncidental(command) || listed(VIEWERS, program)) return true;
  return program === 'git' && listed(GIT_VIEWERS, args[0] ?? '');
}

/** Whether the line's output may hold someone else's errors: a file, a log, a page or an old CI run. */
export function showsOtherText(commands: ShellCommand[]): boolean {
  const ownLogs = commands.flatMap(({ output }) => output?.path ?? []);
  return commands.some((command) => displays(command) && !command.args.some((arg) => ownLogs.includes(arg)));
}

function displays(command: ShellCommand): boolean {
  if (isIncidental(command) || command.output) return false;
  if (command.upstream && isPassive(command)) return false;
  if (listed('ls wc which', command.program) || (command.program === 'git' && command.args[0] === 'status'))
    return false;
  return (
    isPassive(command) ||
    listed(FETCHERS, command.program) ||
    operands(command.args.slice(0, 3)).some((word) => listed(VIEWING_VERBS, word))
  );
}

/** Whether it installs, generates, formats or otherwise prepares, and so could be what fixed a failure. */
export function prepares({ program, args }: ShellCommand): boolean {
  if (program === 'git' && args[0] === 'add') return false;
  if (hasOption(args, '--check --dry-run --help --version') || (hasOption(args, '-l') && !hasOption(args, '-w')))
    return false;
  const verbs = operands(args.slice(0, 3)).filter((word) => !word.includes('/'));
  const options = args.filter((arg) => listed('--fix --write --update --update-snapshots --snapshot-update', arg));
  return [program, ...verbs, ...options].some((word) => word.split(/[:._-]/).some((part) => listed(PREPARES, part)));
}

/** Whether the line sets the work aside to see how things were without it. */
export function triesBaseline(commands: ShellCommand[]): boolean {
  const stashes = commands.filter(({ program, args }) => program === 'git' && args[0] === 'stash');
  return stashes.length > 1 && stashes.some(({ args }) => listed('pop apply', args[1] ?? ''));
}

export function isOwnCommand({ program, args }: ShellCommand): boolean {
  return /^jotkeep(?:\.cjs)?$/.test(program) || (program === 'node' && /(?:^|\/)jotkeep\.cjs$/.test(args[0] ?? ''));
}
