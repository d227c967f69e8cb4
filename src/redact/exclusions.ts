import { posix } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import type { SessionEvent, ToolCall } from '../memory/events.ts';
import type { Settings } from '../memory/settings.ts';
import { wordsOf } from './shell.ts';

/** No file system takes a longer path, and patterns are slow on the long words that commands and outputs can hold. */
const LONGEST_PATH = 1024;

/** Whether the user asked for this event never to be captured. `root` is the project's main checkout or folder. */
export function isExcluded(event: SessionEvent, root: string, exclude: Settings['exclude'], userHome: string): boolean {
  if (exclude.projects.length === 0 && exclude.paths.length === 0) return false;
  const home = absolute(userHome, '/', '/');
  const folders = [root, event.folder, event.cwd].map((folder) => absolute(folder, '/', home));
  const projects = exclude.projects.map((pattern) => projectPattern(pattern, home));
  if (folders.some(matcher(projects))) return true;
  if (event.kind !== 'call') return false;

  const paths = exclude.paths.map((pattern) => withHome(pattern, home));
  const isExcludedPath = matcher(paths);
  const isExcludedAnywhere = matcher([...projects, ...paths].filter((pattern) => /^!?\//.test(pattern)));
  // A session in a worktree has its paths under its own folder, and none under the main checkout.
  const bases = [...new Set(folders.slice(0, 2))];
  return [...new Set(pathsIn(event.call))].some((named) => {
    if (named.length > LONGEST_PATH) return false;
    const path = absolute(named, folders[2] ?? '/', home);
    const inside = bases.filter((base) => `${path}/`.startsWith(`${base}/`)).map((base) => path.slice(base.length));
    return isExcludedAnywhere(path) || (inside.length > 0 ? inside : [path]).some(isExcludedPath);
  });
}

function pathsIn({ action, outcome }: ToolCall): string[] {
  const edited = ('edits' in action && action.edits?.flatMap(({ path, movedTo }) => [path, movedTo ?? path])) || [];
  switch (action.type) {
    case 'read':
      return [action.path];
    case 'search':
      return [...action.found, ...quotedFiles(outcome.output)];
    case 'shell':
      return [...edited, ...commandPaths(action.command), ...quotedFiles(outcome.output)];
    case 'mcp':
      return action.input.split('"').map((value) => value.replaceAll('\\\\', '/'));
    default:
      return edited;
  }
}

/** Every word might be a path, from where the command began or from where it went by `cd`. */
function commandPaths(command: string): string[] {
  const quoted = Array.from(command.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g), (match) => match[1] ?? match[2] ?? '');
  const escaped = command.includes('\\ ') ? command.split(/(?<!\\)\s/).map((word) => word.replaceAll('\\ ', ' ')) : [];
  const words = [...wordsOf(command), ...quoted, ...escaped];
  const entered = /(?:^|[\s;&(])cd ["']?([^\s"';&|]+)/.exec(command)?.[1];
  return entered ? [...words, ...words.map((word) => `${entered}/${word}`)] : words;
}

/** The files whose lines an output shows, as the hits of a search or as a diff. */
function quotedFiles(output: string): string[] {
  const files = output.matchAll(/^(?:(?:\+\+\+ b|--- a)\/([^\t\n]+)|([^\s:][^:\n]{0,300}):(?=\d+:|\S| {2}|\t))/gm);
  return Array.from(files, (match) => match[1] ?? match[2] ?? '');
}

/** With forward slashes, and a drive as the first folder, since transcripts from Windows are read anywhere. */
function absolute(path: string, cwd: string, home: string): string {
  return posix.resolve(
    cwd,
    slashed(path).replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => home),
  );
}

function slashed(path: string): string {
  return path.replaceAll('\\', '/').replace(/^(?=[A-Za-z]:\/)/, '/');
}

function withHome(pattern: string, home: string): string {
  const portable = /^(?:[A-Za-z]:|~)\\/.test(pattern) ? slashed(pattern) : pattern;
  return portable.replace(/^\.\//, '/').replace(/^~(?=\/|$)/, () => home.replace(/[[\]*?]/g, '\\$&'));
}

/** `clients/*` means any folder of that name. Brackets are common in folder names, so they stand for themselves. */
function projectPattern(pattern: string, home: string): string {
  const folder = withHome(slashed(pattern).replace(/[[\]]/g, '\\$&'), home);
  if (folder === '/') return '/*';
  return /^[/!]/.test(folder) ? folder : `**/${folder}`;
}

const rulesByPatterns = new Map<string, Ignore>();

/** Tests paths that start with a slash. Any of them might be a folder. */
function matcher(patterns: string[]): (path: string) => boolean {
  if (patterns.length === 0) return () => false;
  const key = patterns.join('\n');
  const rules = rulesByPatterns.get(key) ?? ignore().add(patterns);
  rulesByPatterns.set(key, rules);
  return (path) => path.length > 1 && (rules.ignores(path.slice(1)) || rules.ignores(`${path.slice(1)}/`));
}
