/** What a command is called, in titles and when one run is compared with another. */

import { fileName, oneLine } from '../../memory/text.ts';
import { COMMAND_LENGTH } from '../bounds.ts';
import { type Place, withRelativePaths } from '../place.ts';
import { listed, operands } from './arguments.ts';
import type { ShellCommand } from './parse.ts';

/** Programs whose first two operands, not just the first, say what they do. */
const TWO_VERBS = 'gh glab aws gcloud az';
const NO_VERBS = 'rm mv cp mkdir cat cd touch';
const INTERPRETERS = 'python node tsx ts-node ruby php perl deno';

/** Other ways to do the same job. */
const EQUIVALENTS: [RegExp, string][] = [
  [/^(?:npm|pnpm|yarn|bun) (?:install|i|ci|add)$/, 'install packages'],
  [/^(?:pip install|uv (?:add|sync)|poetry (?:add|install))$/, 'install python packages'],
  [/^(?:(?:npm|pnpm|yarn|bun|mise) run|pnpm|yarn|just|make) (\S+)$/, 'task $1'],
  [/^\S+ (\S+\.\w+)$/, '$1'],
  [/^podman (.+)/, 'docker $1'],
  [/^(?:curl|wget)$/, 'download'],
  [/^git checkout$/, 'git switch'],
];

/** `git push`, `python seed.py`, `npm run deploy`. */
export function nameOf({ program, args }: ShellCommand): string {
  const [first = '', second = ''] = operands(args.slice(0, 3));
  if (listed(INTERPRETERS, program)) return /^[\w./@-]+\.\w+$/.test(first) ? `${program} ${fileName(first)}` : program;
  if (first !== args[0] || !/^[a-z][\w:.-]{0,40}$/.test(first) || listed(NO_VERBS, program)) return program;
  const hasSecond = (listed(TWO_VERBS, program) || first === 'run') && /^[a-z][\w:-]{0,40}$/.test(second);
  return hasSecond ? `${program} ${first} ${second}` : `${program} ${first}`;
}

export function equivalentsOf(name: string): string[] {
  return EQUIVALENTS.flatMap(([pattern, job]) => (pattern.test(name) ? name.replace(pattern, job) : []));
}

/** The command by itself, as it could be run again from the project's root. */
export function typed({ text, folder, subfolder }: ShellCommand, place: Place): string {
  const from = subfolder === undefined ? place.relative(folder) : '.';
  const start = text.slice(0, 2 * COMMAND_LENGTH);
  // Paths made relative to the project would be wrong in any other folder.
  return oneLine(/^\.?$/.test(from) ? withRelativePaths(start, place) : `cd ${from} && ${start}`, COMMAND_LENGTH);
}
