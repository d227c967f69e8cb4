/**
 * What a command line does with secret files and variables. It is read as loose words, not parsed, so that a command
 * inside quotes, as after `ssh` or `sh -c`, counts as well.
 */

import { isSecretFile, MAY_NAME_SECRET_FILE, mapLines, maskLine } from './files.ts';
import { suspicionOf } from './names.ts';
import { MASK } from './rule.ts';

const PRINTERS =
  /^(?:.*\/)?(?:cat|bat|tac|nl|head|tail|less|more|type|get-content|strings|xxd|od|base64|sort|uniq|cut|tr|awk|sed|jq|yq|diff|show|tee)$/i;
const SEARCHERS = /^(?:.*\/)?(?:[ef]?grep|rg|ag)$/;
const MAY_PRINT_SECRET = /env|set\b|export|declare|echo|printf|secret|token|pass|vault|op read|config/;
const LISTS_VARIABLES =
  /(?:^|[\s;&|("'])(?:env|printenv|set|export(?: -p)?|declare -[px]+)[ \t]{0,8}(?:$|[\n;&|)"']|2>)/;
const FETCHES_SECRET =
  /(?<!\$\()\b(?:gh auth token|print-(?:access|identity)-token|get-login-password|get-secret-value|secrets versions access|kubectl get secrets? [^\n|;]{0,100}-o|vault (?:kv get|read)|op read|pass show|find-(?:generic|internet)-password|heroku config(?!:set)|aws configure get)/;

export function wordsOf(command: string): string[] {
  return command.split(/[\s"'`<>()=;&|,:]+/).filter(Boolean);
}

/** Masks whatever in its output the command took from a secret file, a secret store or the environment. */
export function maskPrinted(command: string, output: string): string {
  if (printsSecretFile(command) || printsSecretValue(command)) {
    return mapLines(output, (line) => (isComplaint(line) ? line : maskLine(line)));
  }
  if (!MAY_PRINT_SECRET.test(command) || !LISTS_VARIABLES.test(command)) return output;
  return mapLines(output, (line) => (/^(?:export |declare -\S+ )?\w+=./.test(line) ? maskLine(line) : line));
}

function isComplaint(line: string): boolean {
  return /: (?:No such file or directory|Permission denied|Is a directory|command not found)$/.test(line);
}

function printsSecretFile(command: string): boolean {
  if (!MAY_NAME_SECRET_FILE.test(command)) return false;
  // What a substitution prints goes to the command around it, as in `export $(cat .env)`.
  const printed = command.replace(/(?:export |env |eval "?|="?)\$\([^()]{0,300}\)/g, '');
  return printed.split(/[\n;]|&&|\|\|/).some((pipeline) => {
    const words = wordsOf(pipeline.replace(/>>? ?[^\s&]+|--(?:env-file|exclude)[= ]\S+/g, ''));
    const searcher = words.findIndex((word) => SEARCHERS.test(word));
    const printer = words.findIndex((word) => PRINTERS.test(word));
    if (printer >= 0 && (words.includes('xargs') || words.includes('-exec'))) return words.some(isSecretFile);
    if (printer >= 0 && words.slice(printer + 1).some(isSecretFile)) return true;
    if (searcher < 0) return false;
    // The first operand of a search is what it looks for.
    const operands = words.slice(searcher + 1).filter((word) => !word.startsWith('-'));
    return operands.slice(1).some(isSecretFile);
  });
}

function printsSecretValue(command: string): boolean {
  if (!MAY_PRINT_SECRET.test(command)) return false;
  if (FETCHES_SECRET.test(command)) return true;
  for (const [, printed = ''] of command.matchAll(/\b(?:echo|printf|printenv) ([^\n;&|>]*)(?![^\n;&])/g)) {
    const names = printed.match(/(?<=^|\$\{?)[A-Z][A-Z\d_]{2,60}(?=$|[\s"'}])/g) ?? [];
    if (names.some((name) => name !== 'PWD' && suspicionOf(name))) return true;
  }
  return false;
}

const HEREDOC = /(?<!<)<<-? ?\\?["']?(\w+)/;
const WRITE =
  /\b(echo|printf|sed -i\S{0,8}) ((?:"[^"]{0,4000}"|'[^']{0,4000}'|[^\n"';&|>]){1,400}?)( ?(?:>>? ?|\| ?(?:sudo )?tee (?:-a )?)| )(?=["']?([^\s"';&|<>]{1,300})["']?[ \t]{0,8}(?:$|[\n;&|)]))/g;

/** Masks what the command itself writes into a secret file, by a heredoc, `echo` or `sed -i`. */
export function maskWritten(command: string): string {
  if (!MAY_NAME_SECRET_FILE.test(command)) return command;
  let terminator: string | undefined;
  const withoutHeredocs = mapLines(command, (line) => {
    if (terminator === undefined) {
      const opened = HEREDOC.exec(line)?.[1];
      if (opened && wordsOf(line).some(isSecretFile)) terminator = opened;
      return line;
    }
    if (line.trim() !== terminator) return maskLine(line);
    terminator = undefined;
    return line;
  });
  return withoutHeredocs.replace(WRITE, (whole, program: string, text: string, into: string, file: string) => {
    if (!isSecretFile(file) || (into === ' ') !== program.startsWith('sed')) return whole;
    const name = /^["']?((?:export )?[A-Z][A-Z\d_]{0,60}=)(?!=)/.exec(text)?.[1] ?? '';
    return `${program} '${name}${MASK}'${into}`;
  });
}
