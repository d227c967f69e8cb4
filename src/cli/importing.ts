/** An import as the user sees it, whether `import` or `install` began it. */

import { existsSync } from 'node:fs';
import { type ImportOptions, type ImportReport, importHistory } from '../capture/import.ts';
import { hostNamed } from '../hosts/registry.ts';
import type { Environment } from '../memory/environment.ts';
import { HOST_NAMES, type HostName } from '../memory/records.ts';
import { counted } from '../memory/text.ts';
import type { Surroundings } from './definition.ts';
import { withMemory } from './memory.ts';
import { byteSize, progressBar } from './terminal/progress.ts';
import type { Terminal } from './terminal/terminal.ts';
import { tally } from './views/tally.ts';

/** Where one host keeps its history, or each of them, as far as those folders exist. */
export function historyFolders(environment: Environment, host?: HostName): string[] {
  return (host ? [host] : HOST_NAMES).map((name) => hostNamed(name).historyFolder(environment)).filter(existsSync);
}

export async function importWithProgress(
  surroundings: Surroundings,
  paths: string[],
  options: Omit<ImportOptions, 'onProgress'> = {},
): Promise<ImportReport> {
  const progress = progressBar(surroundings.err, 'Importing');
  try {
    return await withMemory(surroundings, (memory) =>
      importHistory(memory, paths, { ...options, onProgress: progress.update }),
    );
  } finally {
    progress.clear();
  }
}

export function printImportReport({ out, err }: Surroundings, report: ImportReport): void {
  const { files, added, bytes, responseFiles } = report;
  const kept = tally(out, added);
  const notes = [
    files.unchanged > 0 && `${counted(files.unchanged, 'file')} had not changed since the last import.`,
    files.foreign > 0 && `${counted(files.foreign, 'file')} held no transcript.`,
    responseFiles > 0 && `Wrote ${counted(responseFiles, 'response file')}.`,
  ].filter(Boolean);

  if (files.read > 0) {
    const outcome = kept.length > 0 ? 'kept:' : 'found nothing new.';
    out.say(`Read ${counted(files.read, 'file')} (${byteSize(bytes)}), and ${outcome}`);
  } else if (files.unchanged + files.foreign + files.unreadable === 0) out.say('Found no transcripts there.');
  if (kept.length > 0) out.print(['', ...kept, ...(notes.length + report.problems.length > 0 ? [''] : [])]);
  if (notes.length > 0) out.say(notes.join(' '));
  printProblems(err, report);
}

function printProblems(err: Terminal, { files, badRows, problems }: ImportReport): void {
  const lost = [files.unreadable > 0 && counted(files.unreadable, 'file'), badRows > 0 && counted(badRows, 'row')];
  if (lost.some(Boolean)) err.warn(`Could not read ${lost.filter(Boolean).join(' and ')}:`);
  for (const { path, line, cause } of problems) {
    err.print(err.paragraph(`${err.path(path)}${line ? `:${line}` : ''}: ${cause}`, '  '));
  }
  const unlisted = files.unreadable + badRows - problems.length;
  if (unlisted > 0) err.print(`  … and ${unlisted} more`);
}
