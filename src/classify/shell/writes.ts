/** Edits made through the shell, as far as the command itself tells. */

import type { FileEdit } from '../../memory/events.ts';
import { fileName } from '../../memory/text.ts';
import { isAbsolute, type Place } from '../place.ts';
import { hasOption, listed, operands, optionValues } from './arguments.ts';
import { pathIn, type ShellCommand } from './parse.ts';
import { sedDiff } from './sed.ts';

/** Removing or writing these is housekeeping, not an edit. */
const GENERATED =
  /(?:^|\/)(?:node_modules|dist|build|_build|target|out|bin|obj|coverage|tmp|__pycache__|\.(?:git|venv|next|turbo|\w*cache))(?:\/|$)|\.(?:log|out|tmp|bak|orig|pyc|zip|tgz|gz|pid)$/;

/** A script that saves a file, and the quoted names in it that may be that file's. */
const SCRIPT_WRITES = /\.write_text\(|\bopen\([^()\n]{1,200},\s*['"][wa]['"]|\bwriteFileSync\(|\bFile\.write\(/;
const SCRIPT_PATH =
  /(?:open\(|Path\(|FileSync\(|File\.\w+\(|\w ?= ?|\bin [[(]|^[ \t]{0,40})['"]([\w./@-]+\.[A-Za-z]\w*)['"]/gm;

const STRING =
  /('''(?:(?!''')[\s\S]){0,2000}'''|"""(?:(?!""")[\s\S]){0,2000}"""|'(?:[^'\\\n]|\\.){0,500}'|"(?:[^"\\\n]|\\.){0,500}")/
    .source;
/** The two strings of `.replace(before, after)`, or of `old = before` and `new = after`. */
const REPLACEMENT = new RegExp(`(?:\\.replace\\(\\s*|\\bold\\w* = )${STRING}(?:,\\s*|\\s+new\\w* = )${STRING}`, 'g');

export function isLiteralPath(path: string): boolean {
  return path !== '' && !/[$`*?{\n]|^\/dev\//.test(path);
}

export function editsInPlace(args: string[]): boolean {
  return args.some((arg) => /^(?:-[0a-zE]{0,3}i|--in-place)/.test(arg));
}

/** The changes to the project's own files, with their paths relative to it. */
export function shellEdits(commands: ShellCommand[], place: Place): FileEdit[] {
  const edits = commands.flatMap((command) =>
    editsBy(command)
      .filter(({ path }) => isLiteralPath(path))
      .map((edit) => relativeEdit(edit, (path) => place.relative(pathIn(command.folder, path)))),
  );
  return edits.filter(({ path }) => !isAbsolute(path) && !GENERATED.test(path));
}

export function relativeEdit(edit: FileEdit, relative: (path: string) => string): FileEdit {
  return { ...edit, path: relative(edit.path), ...(edit.movedTo && { movedTo: relative(edit.movedTo) }) };
}

function editsBy(command: ShellCommand): FileEdit[] {
  const inGit = command.program === 'git' && listed('mv rm', command.args[0] ?? '');
  const [program = '', ...args] = inGit ? command.args : [command.program, ...command.args];
  const paths = operands(args);
  if (program === 'rm') {
    return hasOption(args, '--cached') ? [] : paths.map((path) => ({ path, change: 'delete', diff: '' }));
  }
  if (program === 'mv') return transfers(paths).map(([path, movedTo]) => ({ path, change: 'move', movedTo, diff: '' }));
  if (program === 'cp') return transfers(paths).map(([, path]) => ({ path, change: 'update', diff: '' }));
  if (listed('sed perl', program) && editsInPlace(args)) return substitutions(args);
  if (program === 'tee') {
    const text = (command.upstream && textOf(command.upstream)) ?? (command.input || undefined);
    return text === undefined ? [] : paths.map((path) => written(path, text, hasOption(args, '-a')));
  }
  if (command.output && listed('cat echo printf sed awk jq head tail', program)) {
    return [written(command.output.path, textOf(command), command.output.append)];
  }
  return listed('python node ruby', program) ? scripted(command.input ?? optionValues(args, '-c -e')[0] ?? '') : [];
}

function transfers(paths: string[]): [string, string][] {
  const target = paths.at(-1) ?? '';
  const intoFolder = paths.length > 2 || target.endsWith('/') || target === '.';
  return paths.slice(0, -1).map((path) => [path, intoFolder ? pathIn(target, fileName(path)) : target]);
}

function textOf({ program, args, input }: ShellCommand): string | undefined {
  return listed('echo printf', program) ? operands(args).join(' ') : input;
}

function written(path: string, text: string | undefined, append: boolean): FileEdit {
  const diff = text ? marked(text, '+') : '';
  return { path, change: append || !text ? 'update' : 'create', diff };
}

function substitutions(args: string[]): FileEdit[] {
  // macOS's sed takes an empty backup suffix as an argument of its own.
  const words = operands(args, '-e').filter((word) => word !== '');
  const given = optionValues(args, '-e');
  const scripts = given.length > 0 ? given : words.splice(0, 1);
  const diff = sedDiff(scripts.join('\n'));
  return words.map((path) => ({ path, change: 'update', diff }));
}

function scripted(script: string): FileEdit[] {
  if (!SCRIPT_WRITES.test(script)) return [];
  const paths = new Set(Array.from(script.matchAll(SCRIPT_PATH), (match) => match[1] ?? ''));
  const diff = Array.from(script.slice(0, 20_000).matchAll(REPLACEMENT), ([, before = '', after = '']) =>
    [marked(unquoted(before), '-'), marked(unquoted(after), '+')].join('\n'),
  ).join('\n@@\n');
  return Array.from(paths, (path, index) => ({ path, change: 'update', diff: index === 0 ? diff : '' }));
}

function unquoted(literal: string): string {
  const quotes = /^(?:'''|""")/.test(literal) ? 3 : 1;
  return literal.slice(quotes, -quotes).replaceAll('\\n', '\n').replaceAll('\\t', '\t');
}

function marked(text: string, mark: '+' | '-'): string {
  return text.trimEnd().replace(/^/gm, mark);
}
