import { oneLine } from '../memory/text.ts';
import { redactText } from '../redact/text.ts';
import { countRecords } from '../store/browse.ts';
import { getCursor } from '../store/cursors.ts';
import { wipeIfDue } from '../store/wipe.ts';
import { fileResponse, responsesDueAFile } from './filing.ts';
import { findHistoryFiles, type HistoryFile } from './history-files.ts';
import type { HistoryPart } from './history-reader.ts';
import { batchesOf } from './history-thread.ts';
import { storeCursor, storeEntries } from './ingest.ts';
import type { Memory } from './memory.ts';
import { receiveRecords } from './receive.ts';
import { isFullyRead } from './transcript.ts';

const PROBLEMS_LISTED = 20;

export interface ImportOptions {
  /** Write response files too. */
  files?: boolean;
  /** Read each transcript from its start, as is needed after an exclusion has been lifted. */
  reread?: boolean;
  onProgress?: (bytesDone: number, bytesInAll: number) => void;
}

interface ImportProblem {
  path: string;
  line?: number;
  cause: string;
}

export interface ImportReport {
  /** Counts of files: read, unchanged since they were last read, no transcript or export, and unreadable. */
  files: { read: number; unchanged: number; foreign: number; unreadable: number };
  /** The size of the files that had to be read. */
  bytes: number;
  /** New records by kind, observation type and verdict. */
  added: Record<string, number>;
  responseFiles: number;
  badRows: number;
  /** The first few files and rows that could not be read. */
  problems: ImportProblem[];
}

/** Streams transcripts and exports into the store. What cannot be read is counted, and the rest is kept. */
export async function importHistory(
  memory: Memory,
  paths: string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { store, settings, environment } = memory;
  const found = findHistoryFiles(paths, environment.cwd).map((file) => ({
    ...file,
    cursor: options.reread || options.files ? undefined : getCursor(store, file.path),
  }));
  const unread = found.filter(({ cursor, stats }) => !isFullyRead(cursor, stats));
  const before = unread.length > 0 ? countRecords(store, null) : undefined;
  const run = new ImportRun(memory, options, unread);

  store.prepareForBulk();
  const job = { settings, environment, files: unread.map(({ path, cursor }) => ({ path, cursor })) };
  for await (const batch of batchesOf(job, run.bytes)) {
    store.write(() => {
      for (const part of batch) run.take(part);
    });
  }
  wipeIfDue(store);

  const counts = Object.entries(before ? countRecords(store, null) : {});
  const added = counts
    .map(([name, count]) => [name, count - (before?.[name] ?? 0)] as const)
    .filter(([, count]) => count > 0);
  const { bytes, responseFiles, badRows, problems } = run;
  const files = { read: 0, unchanged: found.length - unread.length, foreign: 0, unreadable: 0 };
  for (const outcome of run.outcomes.values()) files[outcome]++;
  return { files, bytes, added: Object.fromEntries(added), responseFiles, badRows, problems };
}

/** Stores the parts of an import as they come, and keeps count. */
class ImportRun {
  readonly outcomes = new Map<string, 'read' | 'foreign' | 'unreadable'>();
  readonly problems: ImportProblem[] = [];
  bytes = 0;
  responseFiles = 0;
  badRows = 0;
  readonly #memory: Memory;
  readonly #options: ImportOptions;
  readonly #files = new Map<string, { start: number; isExpected: boolean }>();

  constructor(memory: Memory, options: ImportOptions, files: HistoryFile[]) {
    this.#memory = memory;
    this.#options = options;
    for (const { path, stats, named } of files) {
      this.#files.set(path, { start: this.bytes, isExpected: named && stats.size > 0 });
      this.bytes += stats.size;
    }
  }

  take(part: HistoryPart): void {
    const { path } = part;
    const { start = 0, isExpected } = this.#files.get(path) ?? {};
    if (part.type === 'foreign' && !isExpected) {
      this.outcomes.set(path, 'foreign');
    } else if (part.type === 'foreign' || part.type === 'unreadable') {
      this.outcomes.set(path, 'unreadable');
      this.#note({
        path,
        cause: 'cause' in part ? part.cause : 'not a transcript or an export: expected JSON Lines in UTF-8',
      });
    } else {
      this.outcomes.set(path, 'read');
      if (part.type === 'export') receiveRecords(this.#memory, part.records);
      else this.#storeTranscript(part);
      this.badRows += part.badRows.length;
      for (const { line, cause } of part.badRows) this.#note({ path, line, cause });
      this.#options.onProgress?.(Math.min(start + part.end, this.bytes), this.bytes);
    }
  }

  #storeTranscript(part: HistoryPart & { type: 'transcript' }): void {
    const { path, entries } = part;
    const memory = this.#memory;
    storeEntries(memory, entries);
    storeCursor(memory, path, part);
    for (const response of this.#options.files ? responsesDueAFile(memory, entries) : []) {
      const filed = fileResponse(memory, response);
      if ('fault' in filed) this.#note({ path, cause: `a response file could not be written: ${filed.fault}` });
      else if (!filed.repeat) this.responseFiles++;
    }
  }

  #note({ cause, ...place }: ImportProblem): void {
    if (this.problems.length < PROBLEMS_LISTED)
      this.problems.push({ ...place, cause: oneLine(redactText(cause), 200) });
  }
}
