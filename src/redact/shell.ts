/**
 * What a command line does with secret files and variables. It is read as loose words, not parsed, so that a command
 * inside quotes, as after `ssh` or `sh -c`, counts as well.
 */

import { compiled } from '../memory/patterns.ts';
import { isSecretFile, MAY_NAME_SECRET_FILE, mapLines, maskLine } from './files.ts';
import { suspicionOf } from './names.ts';

const PRINTERS =
  /^(?:.*\/)?(?:cat|bat|tac|nl|head|tail|less|more|type|get-content|strings|xxd|od|base64|sort|uniq|cut|tr|awk|sed|jq|yq|diff|show|tee)$/i;
const SEARCHERS = /^(?:.*\/)?(?:[ef]?grep|rg|ag)$/;
const MAY_PRINT_SECRET = /env|set\b|export|declare|echo|printf|secret|token|pass|vault|op read|config|gen|rand/;
const LISTS_VARIABLES =
  /(?:^|[\s;&|("'])(?:env|printenv|set|export(?: -p)?|declare -[px]+)[ \t]{0,8}(?:$|[\n;&|)"']|2>)/;
const FETCHES_SECRET =
  /(?<!\$\()\b(?:gh auth token|print-(?:access|identity)-token|get-login-password|get-secret-value|secrets versions access|kubectl get secrets? [^\n|;]{0,100}-o|vault (?:kv get|read)|op read|pass show|find-(?:generic|internet)-password|heroku config(?!:set)|aws configure get|openssl rand|key:generate|gen\.secret|(?:rails|rake) secret|wg gen(?:key|psk))/;

export function wordsOf(command: string): string[] {
  return command.split(/[\s"'`<>()=;&|,:]+/).filter(Boolean);
}

/** Masks whatever in its output the command took from a secret file, a secret store or the environment. */
export function maskPrinted(command: string, output: string): string {
  if (printsSecretFile(command) || printsSecretValue(command)) {
    return mapLines(output, (line) => (isComplaint(line) ? line : maskLine(line)));
  }
  // Any program that is given a secret file may print it, and then its lines look like those of `env`.
  if (!namesSecretFile(command) && !(compiled(MAY_PRINT_SECRET).test(command) && LISTS_VARIABLES.test(command)))
    return output;
  return mapLines(output, (line) => (/^(?:export |declare -\S+ )?\w+=./.test(line) ? maskLine(line) : line));
}

function namesSecretFile(command: string): boolean {
  return compiled(MAY_NAME_SECRET_FILE).test(command) && wordsOf(command).some(isSecretFile);
}

function isComplaint(line: string): boolean {
  return /: (?:No such file or directory|Permission denied|Is a directory|command not found)$/.test(line);
}

function printsSecretFile(command: string): boolean {
  if (!namesSecretFile(command)) return false;
  const withoutProse = mapHeredocs(
    command,
    (opening) => /\bcat\b/.test(opening),
    () => '',
  );
  // What a substitution prints goes to the command around it, as in `export $(cat .env)`.
  const printed = withoutProse.replace(/(?:export |env |eval "?|="?)\$\([^()]{0,300}\)/g, '');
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
  if (!compiled(MAY_PRINT_SECRET).test(command)) return false;
  if (FETCHES_SECRET.test(command)) return true;
  for (const [, printed = ''] of command.matchAll(/\b(?:echo|printf|printenv) ([^\n;&|>]*)(?![^\n;&])/g)) {
    const names = printed.match(/(?<=^|\$\{?)[A-Z][A-Z\d_]{2,60}(?=$|[\s"'}])/g) ?? [];
    if (names.some((name) => name !== 'PWD' && suspicionOf(name))) return true;
  }
  return false;
}

const HEREDOC = /(?<!<)<<-? ?\\?["']?(\w+)/;

/** Changes the lines of each heredoc whose opening line passes the test. */
function mapHeredocs(command: string, test: (opening: string) => boolean, change: (line: string) => string): string {
  let terminator: string | undefined;
  return mapLines(command, (line) => {
    if (terminator === undefined) {
      const opened = HEREDOC.exec(line)?.[1];
      if (opened && test(line)) terminator = opened;
    } else if (line.trim() === terminator) terminator = undefined;
    else return change(line);
    return line;
  });
}

const ARGUMENT = /(?:"[^"]*"|'[^']*'|[^\s"';&|<>]){1,2000}/g;
/** A writer and its arguments. The look ahead takes the rest of its line, where a redirect or a `tee` would be. */
const WRITER =
  /\b(echo|printf|sed|perl)((?:[ \t]+(?:"[^"]*"|'[^']*'|[^\s"';&|<>]){1,2000}){1,200})(?=([^\n;&]{0,300}))/g;

/** Masks what the command itself writes into a secret file, by a heredoc, `echo` or `sed -i`. */
export function maskWritten(command: string): string {
  if (!namesSecretFile(command)) return command;
  return mapHeredocs(command, namesSecretFile, maskLine).replace(
    WRITER,
    (whole, program: string, args: string, rest: string) => {
      const inPlace = program === 'sed' || program === 'perl';
      const writes = inPlace
        ? / -\w{0,3}i| --in-place/.test(args) && namesSecretFile(args)
        : /^ ?(?:>|\| ?(?:sudo )?tee )/.test(rest) && namesSecretFile(rest);
      return writes ? program + args.replace(ARGUMENT, maskArgument) : whole;
    },
  );
}

function maskArgument(argument: string): string {
  const bare = argument.replace(/["']/g, '');
  const isHarmless = /^(?:-[a-zA-Z.]{1,8}|)$/.test(bare) || (!bare.includes('=') && isSecretFile(bare));
  return isHarmless ? argument : `'${maskLine(bare.replaceAll('\n', ' '))}'`;
}
