import { oneLine } from '../../memory/text.ts';
import { COMMAND_LENGTH } from '../bounds.ts';
import type { Printed } from '../checks/lines.ts';
import { reachOf } from '../checks/reach.ts';
import type { Reading } from '../checks/report.ts';
import { COMPILERS, checkOf } from '../checks/runners.ts';
import { type Job, wordsOf } from '../failures/jobs.ts';
import { fileName, type Place, withRelativePaths } from '../place.ts';
import { hasOption, listed, operands } from './arguments.ts';
import { parseShell, type ShellCommand } from './parse.ts';
import { prepares } from './roles.ts';
import type { JudgedCheck } from './verdict.ts';

/** Programs whose first two operands, not just the first, say what they do. */
const TWO_VERBS = 'gh glab aws gcloud az';
const INTERPRETERS = 'python node tsx ts-node ruby php perl deno';

/** Other ways to do the same thing. */
const EQUIVALENTS: [RegExp, string][] = [
  [/^(?:npm|pnpm|yarn|bun) (?:install|i|ci|add)$/, 'install packages'],
  [/^(?:pip install|uv (?:add|sync)|poetry (?:add|install))$/, 'install python packages'],
  [/^(?:npm run|pnpm run|yarn run|bun run|mise run|pnpm|yarn|just|make) (\S+)$/, 'task $1'],
  [/^\S+ (\S+\.\w+)$/, '$1'],
  [/^podman (.+)/, 'docker $1'],
  [/^(?:curl|wget)$/, 'download'],
  [/^git (?:checkout|switch)$/, 'git switch'],
];

/** The name under which a merge conflict and whatever concludes the merge meet. */
export const MERGE = 'finish merge';

/** How npm, yarn, bun and mise announce the command that a task runs. */
const ECHOED_COMMAND = /^[>$] (?!\S+@\d)(\S+.*)/;

/** `git push`, `python seed.py`, `npm run deploy`. */
export function nameOf({ program, args }: ShellCommand): string {
  const [first = '', second = ''] = operands(args.slice(0, 3));
  if (listed(INTERPRETERS, program)) return /^[\w./@-]+\.\w+$/.test(first) ? `${program} ${fileName(first)}` : program;
  if (first !== args[0] || !/^[a-z][\w:.-]*(?<!:)$/.test(first) || listed('rm mv cp mkdir cat cd', program))
    return program;
  const hasSecond = (listed(TWO_VERBS, program) || first === 'run') && /^[a-z][\w:-]*$/.test(second);
  return hasSecond ? `${program} ${first} ${second}` : `${program} ${first}`;
}

export function typed({ text, folder }: ShellCommand, place: Place): string {
  const inFolder = place.relative(folder || '.') === place.relative('.') || text.includes(folder);
  return oneLine(withRelativePaths(inFolder ? text : `cd ${folder} && ${text}`, place), COMMAND_LENGTH);
}

export function commandJob(command: ShellCommand, place: Place): Job {
  const name = nameOf(command);
  const concludesMerge = name === 'git commit' || (command.program === 'git' && command.args.includes('--continue'));
  const equivalents = EQUIVALENTS.flatMap(([pattern, job]) => (pattern.test(name) ? name.replace(pattern, job) : []));
  const given = operands(command.args).slice(name.split(' ').length - 1);
  // Giving up, or going round a hook, is not the same job done.
  const evades = hasOption(command.args, '--abort --no-verify --help -h --version --dry-run');
  return {
    text: typed(command, place),
    tools: evades ? [`${name} (evaded)`] : [name, ...equivalents, ...(concludesMerge ? [MERGE] : [])],
    words: name === 'git commit' ? [] : wordsOf(withRelativePaths([...given, command.input ?? ''].join(' '), place)),
    ...(prepares(command) && { prepares: true }),
  };
}

export function checkJob(
  { command, check, rule }: JudgedCheck,
  readings: Reading[],
  printed: Printed,
  place: Place,
): Job {
  const isIndirect = check.task !== undefined || rule !== 'runner';
  const seen = readings.filter(({ format }) => format.kind === check.kind).map(({ format }) => format.runner);
  const under = isIndirect ? [...seen, ...echoedRunners(printed, check.kind)] : [];
  const own = rule === 'runner' ? [check.runner] : commandJob(command, place).tools;
  const tools = [...own, ...under].flatMap((tool) => [tool, COMPILERS[tool] ?? tool]);
  return {
    text: typed(command, place),
    tools: [...new Set(tools)],
    kind: check.kind,
    reach: reachOf(check, command.folder, place),
    ...(hasOption(command.args, '--fix --write -u --update --snapshot-update') && { prepares: true }),
  };
}

function echoedRunners({ lines }: Printed, kind: string): string[] {
  const echoed = lines.flatMap((line) => ECHOED_COMMAND.exec(line)?.[1] ?? []).slice(0, 8);
  const checks = echoed.flatMap(parseShell).flatMap((command) => checkOf(command) ?? []);
  return checks.filter((check) => check.kind === kind || check.kind === 'types').map(({ runner }) => runner);
}
