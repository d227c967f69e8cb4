import { statSync } from 'node:fs';
import { oneLine } from '../memory/text.ts';
import { redactText } from '../redact/text.ts';
import { countRecords } from '../store/browse.ts';
import { getCursor, putCursor } from '../store/cursors.ts';
import { fileResponse, responsesDueAFile } from './filing.ts';
import { wipeFreedSpace } from './forget.ts';
import { findHistoryFiles, type HistoryFile } from './history-files.ts';
import { type HistoryPart, readHistoryFile } from './history-reader.ts';
import { storeEntries } from './ingest.ts';
import { Intake } from './intake.ts';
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

export interface ImportProblem {
  path: string;
  line?: number;
  cause: string;
}

export interface ImportReport {
  /** Counts of files: read, unchanged since they were last read, no transcript or export, and unreadable. */
  files: { read: number; unchanged: number; foreign: number; unreadable: number };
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
  const files = findHistoryFiles(paths, environment.cwd);
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const before = countRecords(store, null);
  const run = new ImportRun(memory, options, bytes);
  const intake = new Intake(settings, environment);

  for (const file of files) {
    const cursor = options.reread || options.files ? undefined : getCursor(store, file.path);
    const stats = statSync(file.path, { throwIfNoEntry: false });
    if (!stats || isFullyRead(cursor, stats)) run.report.files.unchanged++;
    else {
      for (const part of readHistoryFile(intake, file.path, cursor)) {
        run.take(file, part);
        // Lets a progress bar draw, and an interrupt be heard.
        await new Promise((resolve) => setImmediate(resolve));
      }
    }
    run.finish(file);
  }

  if (run.erased > 0) wipeFreedSpace(store);
  const counts = Object.entries(countRecords(store, null)).map(
    ([name, count]) => [name, count - (before[name] ?? 0)] as const,
  );
  return { ...run.report, added: Object.fromEntries(counts.filter(([, count]) => count > 0)) };
}

class ImportRun {
  readonly report: ImportReport;
  erased = 0;
  readonly #memory: Memory;
  readonly #options: ImportOptions;
  #bytesDone = 0;
  #outcome: 'read' | 'foreign' | 'unreadable' | undefined;

  constructor(memory: Memory, options: ImportOptions, bytes: number) {
    const files = { read: 0, unchanged: 0, foreign: 0, unreadable: 0 };
    this.report = { files, bytes, added: {}, responseFiles: 0, badRows: 0, problems: [] };
    this.#memory = memory;
    this.#options = options;
  }

  take({ path, named, size }: HistoryFile, part: HistoryPart): void {
    if (part.type === 'foreign' && (!named || size === 0)) {
      this.#outcome = 'foreign';
    } else if (part.type === 'foreign' || part.type === 'unreadable') {
      this.#outcome = 'unreadable';
      this.#note({
        path,
        cause: 'cause' in part ? part.cause : 'not a transcript or an export: expected JSON Lines in UTF-8',
      });
    } else {
      this.#outcome = 'read';
      if (part.type === 'export') this.erased += receiveRecords(this.#memory, part.records);
      else this.#storeTranscript(part);
      this.report.badRows += part.badRows.length;
      for (const { line, cause } of part.badRows) this.#note({ path, line, cause });
      this.#options.onProgress?.(this.#bytesDone + Math.min(part.end, size), this.report.bytes);
    }
  }

  finish({ size }: HistoryFile): void {
    if (this.#outcome) this.report.files[this.#outcome]++;
    this.#outcome = undefined;
    this.#bytesDone += size;
    this.#options.onProgress?.(this.#bytesDone, this.report.bytes);
  }

  #storeTranscript({ path, entries, cursor }: HistoryPart & { type: 'transcript' }): void {
    const memory = this.#memory;
    memory.store.write(() => {
      storeEntries(memory, entries);
      putCursor(memory.store, path, cursor);
      for (const response of this.#options.files ? responsesDueAFile(memory, entries) : []) {
        const filed = fileResponse(memory, response);
        if ('fault' in filed) this.#note({ path, cause: `a response file could not be written: ${filed.fault}` });
        else if (!filed.repeat) this.report.responseFiles++;
      }
    });
  }

  #note({ cause, ...place }: ImportProblem): void {
    if (this.report.problems.length < PROBLEMS_LISTED)
      this.report.problems.push({ ...place, cause: oneLine(redactText(cause), 200) });
  }
}
