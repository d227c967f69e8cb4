/** Lines that say what went wrong with any command, the most telling first. */

import { anyOf, compiled } from '../../memory/patterns.ts';

interface Sign {
  name: string;
  pattern: RegExp;
  /** Whether it shows a failure even when the exit status does not. */
  conclusive?: boolean;
  /** Whether it means that the program never began its work. */
  unstarted?: boolean;
  /** Whether the last such line says more than the first. */
  last?: boolean;
  /** Whether it counts only as the output's last words, since a program may say it and carry on. */
  parting?: boolean;
}

const SHELL = /^(?:\(eval\)|(?:\/[\w/]+\/)?(?:ba|z|da)?sh)(?::\w+)?(?:: eval|: -c)?:(?: line \d+:| ?\d+:)? /.source;

const SIGNS: Sign[] = [
  { name: 'merge-conflict', pattern: /^CONFLICT \(/, conclusive: true },
  {
    name: 'shell-syntax',
    pattern: new RegExp(
      `${SHELL}(?:.*(?:syntax error|parse error|unexpected EOF|bad (?:substitution|pattern))|unmatched|no matches found|=+ not found)`,
    ),
    conclusive: true,
    unstarted: true,
  },
  {
    name: 'not-started',
    pattern: anyOf(
      new RegExp(`${SHELL}.*(?:not found|[Nn]o such file|[Pp]ermission denied)`),
      /^\S+: command not found|^env: .*No such file|is not recognized as (?:an internal|the name of)/,
      /^(?:npm (?:ERR!|error) |error:? |ERR_PNPM\w+ +|mise ERROR )(?:Missing script|could not determine exec|no task|(?:Command|Script) .*not found|Justfile does not|Failed to spawn|no such command)/,
      /^\S*python[\d.]*: (?:No module named|can't open file)|^g?make: \*\*\* No (?:rule to make|targets)/,
      /^go: (?:cannot find main module|go\.mod file not found)|^MSBUILD : error MSB10|^error: could not find `Cargo\.toml`/,
      /^\*\* \(Mix\) (?:The task .* could not be found|Could not find a Mix|Can't continue)|^bundler: command not found/,
      /^ERROR: file or directory not found|^npm (?:ERR!|error) enoent Could not read package\.json/,
    ),
    conclusive: true,
    unstarted: true,
  },
  {
    name: 'usage',
    pattern:
      /^(?:[\w.-]+: ){0,2}(?:[Uu]nknown|[Uu]nrecognized|[Ii]nvalid|[Ii]llegal|[Uu]nexpected) (?:shorthand )?(?:flag|option|argument|command)|^flag provided but not defined/,
    conclusive: true,
    unstarted: true,
  },
  { name: 'timeout', pattern: /^(?:Command|command) timed out after/, conclusive: true },
  { name: 'rejected', pattern: /^! \[(?:remote )?rejected\]/, conclusive: true },
  {
    name: 'exception',
    pattern: anyOf(
      /^(?:E +|Uncaught |Unhandled exception\. |Exception in thread "[^"]*" )?(?:[\w$]+\.)*(?:[A-Z]\w*Error|(?:[A-Z]\w*)?Exception)(?: \[\w+\])?(?:: |$)/,
      /^(?:[a-z_]\w*\.)+(?:errors|exceptions|exc)\.[A-Z]\w+: /,
      /^panic: |^\*\* \([\w.]+\) |^thread '.*' .*panicked at|^(?:PHP )?(?:Fatal|Parse) error: |^\S+\.rb:\d+:in .*\(\S+Error\)$/,
    ),
    conclusive: true,
    last: true,
  },
  {
    name: 'error-line',
    pattern: anyOf(
      /^(?:│ )?(?:fatal|error|Error|ERROR|FATAL|FAILED)(?: \[\w+\])?: (?!failed to push some refs|pip's dependency resolver)|^Error response from daemon|^curl: \(\d+\)/,
      /^npm (?:ERR!|error) (?!code |errno |syscall |path |A complete log|$)|^ERR_PNPM_|^gh: .*\(HTTP [45]\d\d\)|^(?:[\w ]+ failed: )?GraphQL: /,
      /^Segmentation fault|^Cannot find (?:module|package) |^Cannot connect to the Docker daemon|^(?:psql|jq): error/,
    ),
    conclusive: true,
  },
  { name: 'gave-up', pattern: /^(?:Unable to|Failed to|Could not|Cannot) /, conclusive: true, parting: true },
  { name: 'logged-error', pattern: /^(?:\[(?:ERROR|error)\]|ERROR\b|level=(?:error|fatal))|: (?:fatal )?error: / },
  {
    name: 'program-error',
    pattern: /^[a-z][\w.-]*: .*(?:No such file|Permission denied|[Cc]annot |can't |not a |[Ii]nvalid)/,
  },
  {
    name: 'error-words',
    pattern:
      /^(?!.*\bwarn(?:ing)?\b).*(?<!\b(?:0|no) |[/.-])\b(?:errors?|fail(?:ed|ure|s)?|fatal|cannot|can't|could not|couldn't|unable to|denied|refused|not found|no such|are ignored|invalid|missing|timed out|conflicts?|nothing to commit)\b(?![./-]\w)|^[❌✗✘×]/i,
  },
];

export interface Sighting {
  sign: Sign;
  text: string;
  line: number;
}

export function firstSign(lines: string[]): Sighting | null {
  for (const sign of SIGNS) {
    const matches = (line: string): boolean => compiled(sign.pattern).test(line);
    const line = sign.last || sign.parting ? lines.findLastIndex(matches) : lines.findIndex(matches);
    if (sign.parting && lines.slice(line + 1).some((rest) => rest !== '')) continue;
    if (line >= 0) return { sign, text: lines[line] ?? '', line };
  }
  return null;
}
