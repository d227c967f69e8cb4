/** Which commands can mend which errors. A command that merely ran in between is no fix. */

import { listed } from '../shell/arguments.ts';

/** What the error speaks of, and the words of a command that sees to it. */
const REMEDIES: [RegExp, string][] = [
  [
    /install|\bmodule|package|depend|import|go\.(?:mod|sum)|lock ?file|not found|version|not trusted/i,
    'install i ci add get sync tidy restore update upgrade link rebuild download vendor venv source use trust PATH',
  ],
  [/migrat|\btable|column|relation|database|schema/i, 'migrate migration seed setup create drop reset generate'],
  [/generate|out of date|stale|cache/i, 'generate gen codegen clean prune'],
  [/connect|ECONN|in use|not running|locked/i, 'up down start restart stop kill pkill killall'],
  [/permission denied|EACCES|not executable/i, 'chmod chown'],
  [/snapshot/i, 'u update'],
  [/rejected|behind|diverge|overwritten|unstaged|uncommitted/i, 'pull fetch rebase merge stash checkout switch'],
  [/authenticat|unauthori[sz]ed|credentials|log ?in\b/i, 'login'],
];

/** These act on the paths they are given and on nothing else. */
const FILE_COMMANDS = 'mkdir touch cp mv ln rm chmod chown';

export function isRemedy(command: string, error: string): boolean {
  const words = command.split(/[\s:=._-]+/);
  return REMEDIES.some(([trouble, verbs]) => words.some((word) => listed(verbs, word)) && trouble.test(error));
}

export function onlyHandlesFiles(command: string): boolean {
  return command.split(' && ').every((part) => listed(`${FILE_COMMANDS} cd`, part.split(' ', 1)[0] ?? ''));
}

/** The machine or the network said no, which the project's code seldom causes and time or a sandbox often ends. */
export function isRefusedFromOutside(error: string): boolean {
  return /operation not permitted|EPERM|read-only file system|no space left|network is unreachable|could not resolve host|no such host|rate limit/i.test(
    error,
  );
}
