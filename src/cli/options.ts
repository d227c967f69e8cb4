/** The options that several commands share. */

import { InvalidArgumentError, Option } from 'commander';

export interface ScopeOptions {
  project?: string;
  all?: boolean;
  json?: boolean;
}

/** `--project`, `--all` and `--json`, which every command that reads memory has. */
export function scopeOptions(): Option[] {
  return [projectOption(), new Option('-a, --all', 'every project').conflicts('project'), jsonOption()];
}

/** An id is found in any project. Scripts that pass a scope to every command may still do so. */
export function idScopeOptions(): Option[] {
  return [projectOption().hideHelp(), new Option('-a, --all').hideHelp()];
}

export function sinceOption(): Option {
  return new Option('-s, --since <when>', 'only from then on, such as yesterday, 2w or 2026-03-01');
}

export function projectOption(description: string = 'another project than the current one'): Option {
  return new Option('-p, --project <path>', `${description} (a folder, a name or an id)`);
}

export function jsonOption(): Option {
  return new Option('--json', 'print JSON');
}

export function limitOption(fallback: number): Option {
  return new Option('-n, --limit <count>', 'show at most this many').argParser(parseCount).default(fallback);
}

function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text) || Number(text) === 0) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(text);
}
