/** Turns the files of an import into parts that are ready to store. Nothing here touches the store. */

import type { Environment } from '../memory/environment.ts';
import { messageOf } from '../memory/errors.ts';
import { looksLikeRecord, parseRecord } from '../memory/record-schema.ts';
import type { WholeRecord } from '../memory/records.ts';
import type { Settings } from '../memory/settings.ts';
import type { Cursor } from '../store/cursors.ts';
import { Intake } from './intake.ts';
import { readRows } from './rows.ts';
import { type BadRow, hostOfRow, readTranscript, recognise, type TranscriptPart } from './transcript.ts';

/** Large enough to make a commit cheap, and small enough that a hook gets its turn at the lock. */
const PART_SIZE = 400;
const EXPORT_PART_BYTES = 2 * 1024 * 1024;

export type HistoryPart = { path: string } & (
  | ({ type: 'transcript' } & TranscriptPart)
  | { type: 'export'; records: WholeRecord[]; badRows: BadRow[]; end: number }
  | { type: 'foreign' }
  | { type: 'unreadable'; cause: string }
);

/** All that reading needs, as plain data, so that it can be done on another thread. */
export interface HistoryJob {
  settings: Settings;
  environment: Environment;
  files: { path: string; cursor: Cursor | undefined }[];
}

/** In batches, each for one transaction, since most transcripts are too short to be worth their own. */
export function* readHistory({ settings, environment, files }: HistoryJob): Generator<HistoryPart[]> {
  const intake = new Intake(settings, environment);
  let [batch, size]: [HistoryPart[], number] = [[], 0];
  for (const { path, cursor } of files) {
    for (const part of readFile(intake, path, cursor)) {
      batch.push(part);
      size += part.type === 'transcript' && part.cursor.seen ? part.entries.length + 1 : PART_SIZE;
      if (size < PART_SIZE) continue;
      yield batch;
      [batch, size] = [[], 0];
    }
  }
  if (batch.length > 0) yield batch;
}

function* readFile(intake: Intake, path: string, cursor: Cursor | undefined): Generator<HistoryPart> {
  try {
    const kind = recognise(path, (row) => (looksLikeRecord(row) ? 'export' : hostOfRow(row)));
    if (kind === undefined) yield { path, type: 'foreign' };
    else if (kind === 'export') yield* readExport(path);
    else {
      const parts = readTranscript(intake, { path, host: kind, cursor, partSize: PART_SIZE });
      for (const part of parts) yield { path, type: 'transcript', ...part };
    }
  } catch (error) {
    yield { path, type: 'unreadable', cause: messageOf(error) };
  }
}

function* readExport(path: string): Generator<HistoryPart> {
  let part = { records: [] as WholeRecord[], badRows: [] as BadRow[], end: 0 };
  let start = 0;
  for (const row of readRows(path)) {
    part.end = row.end;
    try {
      if ('fault' in row) throw new Error(row.fault);
      part.records.push(parseRecord(row.value));
    } catch (error) {
      part.badRows.push({ line: row.line, cause: messageOf(error) });
    }
    if (row.end - start > EXPORT_PART_BYTES) {
      yield { path, type: 'export', ...part };
      [part, start] = [{ records: [], badRows: [], end: row.end }, row.end];
    }
  }
  yield { path, type: 'export', ...part };
}
