/** Reads and searches made through the shell. */

import type { Finding } from '../../memory/steps.ts';
import { readFindings, searchFindings } from '../discoveries.ts';
import type { Place } from '../place.ts';
import { hasOption, listed, operands, optionValues } from './arguments.ts';
import { pathIn, type ShellCommand } from './parse.ts';
import { editsInPlace, isLiteralPath } from './writes.ts';

const GREP_OPTIONS =
  '-e -f -A -B -C -m -g -t -T --glob --type --include --exclude --exclude-dir --max-count --context --regexp';

/** A path at the start of a line: alone, or followed by what matched in it. */
const HIT = /^((?:[A-Z]:)?[^\s:]{0,300}[^\s:.]\.[A-Za-z]\w{0,9}|[\w.~/-]{0,300}\/[\w.-]+)(?::|$)/gm;

export function lookFindings(commands: ShellCommand[], output: string, place: Place): Finding[] {
  if (output.trim() === '') return [];
  const looks = commands.filter(({ upstream, output }) => !upstream && !output);
  const read = looks
    .flatMap((command) => filesRead(command).map((path) => ({ path, command })))
    .filter(({ path }) => isLiteralPath(path) && !output.includes(`${path}: No such file`))
    .map(({ path, command }) => pathIn(command.folder, path));
  return [...readFindings(read, place, 'discovery.shell-read'), ...firstSearch(looks, output, place)];
}

function filesRead({ program, args }: ShellCommand): string[] {
  if (listed('cat bat less more nl', program)) return operands(args);
  if (listed('head tail', program)) return operands(args, '-n -c');
  return program === 'sed' && !editsInPlace(args) ? operands(args).slice(1) : [];
}

function firstSearch(commands: ShellCommand[], output: string, place: Place): Finding[] {
  for (const command of commands) {
    const search = searchOf(command);
    if (!search) continue;
    const named = Array.from(output.matchAll(HIT), (match) => match[1] ?? '');
    // Given one file, grep prints no names.
    const [only, ...more] = search.paths;
    const inOneFile = only !== undefined && more.length === 0 && isLiteralPath(only) && /\w\.\w+$/.test(only);
    const found = (inOneFile ? [only] : named).map((path) => pathIn(command.folder, path));
    return searchFindings(search.query, found, place, 'discovery.shell-search');
  }
  return [];
}

function searchOf({ program, args }: ShellCommand): { query: string; paths: string[] } | null {
  if (program === 'find') {
    const query = optionValues(args, '-name -iname -regex').join(', ');
    return query === '' ? null : { query, paths: [] };
  }
  const isGitGrep = program === 'git' && args[0] === 'grep';
  if (!isGitGrep && !listed('grep fgrep rg ag ack fd', program)) return null;
  if (hasOption(args, '-q -c --quiet --count')) return null;
  const words = [...optionValues(args, '-e --regexp').slice(0, 1), ...operands(args.slice(+isGitGrep), GREP_OPTIONS)];
  const [query, ...paths] = words;
  return query === undefined ? null : { query: query.replaceAll('\\|', '|'), paths };
}
