import type { Forgetting } from '../../capture/forget.ts';
import { counted } from '../../memory/text.ts';
import { categoryOf, type Searchable } from '../../store/search-text.ts';
import { inertLine } from '../terminal/inert.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { indented, section } from './excerpt.ts';
import { recordTable } from './listing.ts';
import { tally } from './tally.ts';

const MOST_LISTED = 12;

/** A few records one by one, and more as counts. */
export function previewLines(terminal: Terminal, forgetting: Forgetting): string[] {
  const records = forgetting.records as Searchable[];
  const files = forgetting.files.slice(0, MOST_LISTED).map((path) => terminal.path(path));
  const unlisted = forgetting.files.length - files.length;
  return [
    ...(records.length > MOST_LISTED ? tally(terminal, countsOf(records)) : indented(recordTable(terminal, records))),
    ...section(
      terminal,
      'Response files to remove or rewrite',
      unlisted > 0 ? [...files, `… and ${unlisted} more`] : files,
    ),
    ...section(terminal, 'From other machines', syncedLines(terminal, records)),
    ...leftBehindLines(terminal, forgetting),
  ];
}

function syncedLines(terminal: Terminal, records: Searchable[]): string[] {
  const authors = records.flatMap(({ author }) => author ?? []);
  if (authors.length === 0) return [];
  const whose = `${counted(authors.length, 'record')} came through sync, from ${inertLine([...new Set(authors)].join(', '))}.`;
  const effect =
    'Those sent under the name that you sync with count as yours: the next sync erases them, and their files, on every machine. People who share a role tell themselves apart with sync.author.';
  return terminal.paragraph(`${whose} ${effect}`, '', 'yellow');
}

/** Each is named, since the user may want to delete it. */
export function leftBehindLines(terminal: Terminal, { editedFiles, copies }: Forgetting): string[] {
  const paths = (all: string[]): string[] => all.map((path) => terminal.path(path));
  return [
    ...section(terminal, 'Left alone, because you edited them', paths(editedFiles)),
    ...section(terminal, 'Backups that may hold the text too, and are yours to delete', paths(copies)),
  ];
}

/** Ids and no text: output that is logged should not keep what was forgotten. */
export function forgettingJson({ records, files, editedFiles, copies }: Forgetting, forgotten: boolean): object {
  return { forgotten, records: records.map(({ id, kind }) => ({ id, kind })), files, editedFiles, copies };
}

function countsOf(records: Searchable[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const record of records) {
    const name = record.kind === 'response' ? record.verdict : categoryOf(record);
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}
