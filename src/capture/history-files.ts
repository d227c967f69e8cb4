import { readdirSync, type Stats, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { UserError } from '../memory/errors.ts';
import { compareText } from '../memory/text.ts';

export interface HistoryFile {
  path: string;
  stats: Stats;
  /** Named by the user, as opposed to found in a folder, and so expected to be readable. */
  named: boolean;
}

/** The files to import. Those of subagents come last, as a session's own transcript knows best where it began. */
export function findHistoryFiles(paths: string[], cwd: string): HistoryFile[] {
  const files = new Map<string, HistoryFile>();
  const add = (path: string, named: boolean): void => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isFile()) files.set(path, { path, stats, named });
  };

  for (const path of paths.map((given) => resolve(cwd, given))) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new UserError(`${path} does not exist.`, 'Give a transcript, an export, or a folder of them.');
    if (stats.isFile()) add(path, true);
    else if (stats.isDirectory()) for (const file of jsonFilesIn(path)) add(file, false);
    else throw new UserError(`${path} is neither a file nor a folder.`, 'Save it to a file first.');
  }
  const rank = ({ path }: HistoryFile): number => Number(basename(path).includes('agent-'));
  return [...files.values()].sort(
    (a, b) => rank(a) - rank(b) || a.stats.mtimeMs - b.stats.mtimeMs || compareText(a.path, b.path),
  );
}

function jsonFilesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return jsonFilesIn(path);
    return /(?<!\.meta)\.jsonl?$/i.test(entry.name) ? path : [];
  });
}
