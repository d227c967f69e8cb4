/** Reads a transcript on from its cursor, in parts small enough to store without keeping other writers waiting. */

import { type Stats, statSync } from 'node:fs';
import type { Host } from '../hosts/host.ts';
import { hostNamed } from '../hosts/registry.ts';
import { messageOf } from '../memory/errors.ts';
import type { SessionEvent } from '../memory/events.ts';
import { idOf } from '../memory/ids.ts';
import { HOST_NAMES } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import type { Entry } from '../memory/steps.ts';
import { type Cursor, withoutState } from '../store/cursors.ts';
import { readBytes } from '../store/lines.ts';
import type { Intake } from './intake.ts';
import { readRows } from './rows.ts';

/** Enough of a row's end to take in its own id or time, whichever host wrote it. */
const MARK_BYTES = 1024;
/** Ends a part early where rows are large or yield little, so that memory and time stay bounded all the same. */
const BYTES_PER_ENTRY = 16 * 1024;
/** A transcript may open with any number of bookkeeping rows, but not with this many. */
const ROWS_TO_RECOGNISE = 500;

export interface BadRow {
  line: number;
  cause: string;
  /** The last line, which the host may still be writing. */
  unfinished?: boolean;
}

export interface TranscriptPart {
  entries: Redacted<Entry>[];
  badRows: BadRow[];
  /** To be stored with the entries. */
  cursor: Cursor;
  /** How far into the file this part reaches. */
  end: number;
}

interface Reading {
  path: string;
  host: Host;
  cursor: Cursor | undefined;
  /** A part ends once it has this many entries. */
  partSize: number;
  commit?: string | null;
}

/** The first answer that `identify` gives for one of a file's opening rows. */
export function recognise<Kind>(path: string, identify: (row: unknown) => Kind | undefined): Kind | undefined {
  let seen = 0;
  for (const row of readRows(path)) {
    const kind = 'value' in row ? identify(row.value) : undefined;
    if (kind !== undefined || ++seen === ROWS_TO_RECOGNISE) return kind;
  }
  return undefined;
}

export function hostOfRow(row: unknown): Host | undefined {
  const name = HOST_NAMES.find((candidate) => hostNamed(candidate).recognises(row));
  return name && hostNamed(name);
}

export function isFullyRead(cursor: Cursor | undefined, { size, mtimeMs }: Stats): boolean {
  return cursor?.seen?.size === size && cursor.seen.modifiedMs === mtimeMs;
}

export function* readTranscript(
  intake: Intake,
  { path, host, cursor, partSize, commit }: Reading,
): Generator<TranscriptPart> {
  const stats = statSync(path);
  if (isFullyRead(cursor, stats)) return;
  const start = cursor && canResume(path, cursor, stats) ? cursor : { offset: 0, line: 0, state: null, at: '', tie: 0 };
  const reader = host.openTranscript(path, start.state);
  let resumeAt: Omit<Cursor, 'host' | 'mark' | 'seen'> = start;
  let { at, tie, line } = start;
  let isExcluded: boolean | undefined;
  let [entries, badRows]: [Redacted<Entry>[], BadRow[]] = [[], []];

  const take = (read: () => SessionEvent[]): void => {
    for (const event of noting(read) ?? []) {
      [at, tie] = [event.at, event.at === at ? tie + 1 : 0];
      isExcluded ??= intake.isInExcludedProject(event);
      const entry = noting(() => intake.admit({ ...event, tie }, commit));
      if (entry) entries.push(entry);
    }
  };
  const noting = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      badRows.push({ line, cause: messageOf(error) });
      return undefined;
    }
  };
  const part = (end: number, seen: Cursor['seen']): TranscriptPart => {
    const reached = { ...resumeAt, host: host.name, mark: markOf(path, resumeAt.offset), seen };
    const done = { entries, badRows, end, cursor: isExcluded ? withoutState(reached) : reached };
    [entries, badRows] = [[], []];
    return done;
  };

  let partStart = start.offset;
  for (const row of readRows(path, start)) {
    line = row.line;
    if ('value' in row) take(() => reader.read(row.value));
    else badRows.push({ line, cause: row.fault, unfinished: row.unfinished });

    const state = 'fault' in row && row.unfinished ? null : reader.state();
    if (state) resumeAt = { offset: row.end, line, state, at, tie };
    if (entries.length >= partSize || row.end - partStart > partSize * BYTES_PER_ENTRY) {
      partStart = row.end;
      yield part(row.end, null);
    }
  }
  take(() => reader.finish());
  yield part(stats.size, { size: stats.size, modifiedMs: stats.mtimeMs });
}

/** False if the file has been rewritten, as opposed to added to. */
function canResume(path: string, cursor: Cursor, { size }: Stats): boolean {
  return size >= cursor.offset && size !== cursor.seen?.size && markOf(path, cursor.offset) === cursor.mark;
}

function markOf(path: string, offset: number): string {
  const head = readBytes(path, 0, Math.min(MARK_BYTES, offset));
  const tail = readBytes(path, Math.max(0, offset - MARK_BYTES), offset);
  return idOf(head.toString('latin1'), tail.toString('latin1'));
}
