import { posix } from 'node:path';
import { type AndOr, type Command, forEachChild, parse, type Redirection, type SyntaxNode, type Word } from 'unbash';
import { checkOf } from '../checks/runners.ts';
import { isAbsolute } from '../place.ts';
import { type Invocation, unwrap } from './wrappers.ts';

/** One program that a shell line runs, seen through its wrappers. */
export interface ShellCommand extends Invocation {
  /** As typed, with its variables and wrappers but without redirections. */
  text: string;
  /** Where it ran, relative to the call's folder, after any `cd` earlier in the line. */
  folder: string;
  /** The body of its here-document. */
  input?: string;
  /** The file that its standard output goes to. */
  output?: { path: string; append: boolean };
  /** The command whose output it reads. */
  upstream?: ShellCommand;
  /** What `&& echo …` prints if it succeeds. */
  witness?: string;
  /** Whether the line's exit status would be non-zero if this command failed. */
  decisive: boolean;
}

interface Walk {
  commands: ShellCommand[];
  folder: string;
  pipefail: boolean;
  depth: number;
}

/** Only a file written by a here-document is longer, and no more of it would be kept. */
const MAX_LENGTH = 100_000;
const MAX_COMMANDS = 200;
const MAX_NESTED_SHELLS = 4;
/** The parser reads on to the end of the line for each expansion that is left open. */
const MAX_OPEN_EXPANSIONS = 32;
const MAX_EXPANSIONS = 1000;
/** No shorter line takes long, however it nests. */
const SHORT_LINE = 500;

/** The commands of a line, in order. Those in substitutions are left out, bar checks: their output is not the call's. */
export function parseShell(line: string): ShellCommand[] {
  const walk: Walk = { commands: [], folder: '', pipefail: false, depth: 0 };
  visit(parse(readablePart(line.slice(0, MAX_LENGTH))), true, walk);
  return walk.commands;
}

/** A path as typed in a command, made relative to the call's folder. */
export function pathIn(folder: string, path: string): string {
  return isAbsolute(path) ? path : posix.join(folder, path);
}

/** The commands that a command's output is piped through. */
export function downstreamOf(source: ShellCommand, commands: ShellCommand[]): ShellCommand[] {
  const next = commands.find(({ upstream }) => upstream === source);
  return next ? [next, ...downstreamOf(next, commands)] : [];
}

function readablePart(line: string): string {
  if (line.length < SHORT_LINE) return line;
  let [open, total] = [0, 0];
  for (const { 0: mark, index } of line.matchAll(/[$<>]\(|\$\{|[)}]/g)) {
    open = Math.max(0, open + (mark.length > 1 ? 1 : -1));
    if (mark.length > 1) total += 1;
    if (open > MAX_OPEN_EXPANSIONS || total > MAX_EXPANSIONS) return line.slice(0, index);
  }
  return line;
}

function visit(node: SyntaxNode, decisive: boolean, walk: Walk): void {
  if (walk.commands.length >= MAX_COMMANDS) return;
  switch (node.type) {
    case 'Command':
      addCommand(node, decisive, walk);
      break;
    case 'Script':
    case 'CompoundList':
      for (const statement of node.commands) {
        visit(statement.command, decisive && statement === node.commands.at(-1) && !statement.background, walk);
      }
      break;
    case 'AndOr':
      visitChain(node, decisive, walk);
      break;
    case 'Pipeline':
      visitPipeline(node.commands, decisive, walk);
      break;
    case 'Subshell': {
      const { folder } = walk;
      visit(node.body, decisive, walk);
      walk.folder = folder;
      break;
    }
    case 'BraceGroup':
      visit(node.body, decisive, walk);
      break;
    case 'Redirected':
      visit(node.command, decisive, walk);
      break;
    case 'If':
    case 'Elif':
    case 'For':
    case 'ArithmeticFor':
    case 'While':
    case 'Case':
    case 'CaseItem':
      forEachChild(node, (child) => visit(child, false, walk));
      break;
    case 'TestCommand':
      walk.commands.push({ program: 'test', args: [], text: 'test', folder: walk.folder, decisive });
  }
}

function visitChain({ commands, operators }: AndOr, decisive: boolean, walk: Walk): void {
  const lastOr = operators.lastIndexOf('||');
  for (const [index, node] of commands.entries()) {
    const start = walk.commands.length;
    visit(node, decisive && index > lastOr, walk);
    const [before, echo] = [walk.commands[start - 1], walk.commands[start]];
    if (before && echo?.program === 'echo' && operators[index - 1] === '&&') before.witness = echo.args.join(' ');
  }
}

function visitPipeline(stages: readonly SyntaxNode[], decisive: boolean, walk: Walk): void {
  for (const [index, stage] of stages.entries()) {
    const start = walk.commands.length;
    visit(stage, decisive && (walk.pipefail || index === stages.length - 1), walk);
    const first = walk.commands[start];
    if (first && index > 0) first.upstream = walk.commands[start - 1];
  }
}

function addCommand(node: Command, decisive: boolean, walk: Walk): void {
  if (!node.name) {
    addCapturedCheck(node.prefix.findLast((part) => part.type === 'Assignment')?.text ?? '', decisive, walk);
    return;
  }
  const words = node.args.map((arg) => (arg.type === 'Word' ? wordValue(arg) : arg.text));
  const invocation = unwrap([node.name.value, ...words]);
  const { program, args, script } = invocation;
  if (script !== undefined && walk.depth < MAX_NESTED_SHELLS) {
    visit(parse(script), decisive, { ...walk, depth: walk.depth + 1 });
    return;
  }
  if (program === 'cd' || program === 'pushd') walk.folder = pathIn(walk.folder, args.at(-1) ?? '~');
  if (program === 'set' && args.includes('pipefail')) walk.pipefail = true;
  const typed = [...node.prefix.filter((part) => part.type === 'Assignment'), node.name, ...node.args];
  walk.commands.push({
    ...invocation,
    ...redirections(node.redirects),
    text: typed.map(({ text }) => text).join(' '),
    folder: pathIn(walk.folder, invocation.subfolder ?? ''),
    decisive,
  });
}

/** `OUT=$(go test)` exits as the check does, and holds its output as a file would. */
function addCapturedCheck(assignment: string, decisive: boolean, walk: Walk): void {
  const [, name, script] = /^(\w+)="?\$\((.*)\)"?$/s.exec(assignment) ?? [];
  if (!script || walk.depth >= MAX_NESTED_SHELLS) return;
  const inner: Walk = { ...walk, commands: [], depth: walk.depth + 1 };
  visit(parse(script), decisive, inner);
  if (!inner.commands.some(checkOf)) return;
  for (const command of inner.commands) command.output ??= { path: `$${name}`, append: false };
  walk.commands.push(...inner.commands);
}

/** Agents pass long messages as `"$(cat <<'EOF' … EOF)"`, whose value is the here-document. */
function wordValue(word: Word): string {
  if (!word.text.startsWith('"$(cat <<')) return word.value.replace(/^\$HOME\b/, '~');
  const command = parse(word.text.slice('"$('.length, word.text.lastIndexOf(')'))).commands[0]?.command;
  return (command?.type === 'Command' && redirections(command.redirects).input?.trimEnd()) || word.value;
}

function redirections(redirects: readonly Redirection[]): Pick<ShellCommand, 'input' | 'output'> {
  const found: Pick<ShellCommand, 'input' | 'output'> = {};
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') found.input = redirect.body.text;
    if (redirect.type !== 'Redirect' || !redirect.target) continue;
    const isStdout = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === 1;
    if (isStdout && /^&?>[>|]?$/.test(redirect.operator)) {
      found.output = { path: redirect.target.value, append: redirect.operator.endsWith('>>') };
    }
  }
  return found;
}
