/** Capture as a session runs: a hook's delivery, what waits in the spool, and what only the transcript holds. */

import { statSync } from 'node:fs';
import type { Host } from '../hosts/host.ts';
import { hostNamed } from '../hosts/registry.ts';
import type { Redacted } from '../memory/redacted.ts';
import type { Entry } from '../memory/steps.ts';
import { DAY_MS } from '../memory/time.ts';
import { getCursor, unwatchTranscript, watchedTranscripts, watchTranscript } from '../store/cursors.ts';
import { logFault } from '../store/log.ts';
import { type Delivery, markUnreadable, readSpooled, removeSpooled, spooledFiles } from '../store/spool.ts';
import { isStoreFault } from '../store/sqlite.ts';
import { queueResponse } from '../store/unannounced.ts';
import { responsesDueAFile } from './filing.ts';
import { storeCursor, storeEntries } from './ingest.ts';
import type { Intake } from './intake.ts';
import type { Memory } from './memory.ts';
import { hostOfRow, isFullyRead, readTranscript, recognise } from './transcript.ts';

/** Small, so that a hook notices its deadline soon after it passes. */
const PART_SIZE = 60;
/** A session that has not written for this long is over, whether or not it said so. */
const WATCH_MS = 7 * DAY_MS;

function storeLive(memory: Memory, entries: Redacted<Entry>[]): void {
  storeEntries(memory, entries);
  for (const { id, session_id } of responsesDueAFile(memory, entries)) {
    queueResponse(memory.store, id, session_id, new Date().toISOString());
  }
}

export function storeDelivery(memory: Memory, { at, entries, transcript }: Delivery): void {
  if (entries.length === 0 && transcript === null) return;
  memory.store.write(() => {
    storeLive(memory, entries);
    if (transcript !== null) watchTranscript(memory.store, transcript, at);
  });
}

/** Stores what waits in the spool, until the deadline. Returns the transcripts that it named. */
export function drainSpool(memory: Memory, deadline: number = Number.POSITIVE_INFINITY): Set<string> {
  const { home } = memory.environment;
  const transcripts = new Set<string>();
  for (const path of spooledFiles(home)) {
    if (Date.now() > deadline) break;
    try {
      const delivery = readSpooled(path);
      if (!delivery) continue;
      storeDelivery(memory, delivery);
      if (delivery.transcript !== null) transcripts.add(delivery.transcript);
      // Only now: should this process die first, storing it again does no harm.
      removeSpooled(path);
    } catch (error) {
      if (isStoreFault(error)) throw error;
      logFault(home, `reading ${path}`, error);
      markUnreadable(path);
    }
  }
  return transcripts;
}

interface CatchUp {
  path: string;
  /** Told from the file's content when absent. */
  host?: Host;
  deadline?: number;
  commit?: string | null;
}

/** Reads a transcript on from its cursor. False if the deadline came first; the next call goes on from there. */
export function catchUp(memory: Memory, intake: Intake, reading: CatchUp): boolean {
  try {
    return readOn(memory, intake, reading);
  } catch (error) {
    if (isStoreFault(error)) throw error;
    logFault(memory.environment.home, `reading ${reading.path}`, error);
    return true;
  }
}

function readOn(
  memory: Memory,
  intake: Intake,
  { path, host, deadline = Number.POSITIVE_INFINITY, commit }: CatchUp,
): boolean {
  const { store, environment } = memory;
  const stats = statSync(path, { throwIfNoEntry: false });
  const cursor = getCursor(store, path);
  if (!stats?.isFile() || isFullyRead(cursor, stats)) return true;
  const owner = host ?? (cursor ? hostNamed(cursor.host) : recognise(path, hostOfRow));
  if (!owner) return true;

  for (const part of readTranscript(intake, { path, host: owner, cursor, partSize: PART_SIZE, commit })) {
    store.write(() => {
      storeLive(memory, part.entries);
      storeCursor(memory, path, part);
    });
    const [bad] = part.badRows.filter(({ unfinished }) => !unfinished);
    if (bad) logFault(environment.home, `reading ${path}`, `line ${bad.line}: ${bad.cause}`);
    // Stopping before the cursor has moved would leave the next call to do the same again.
    if (!part.cursor.seen && Date.now() > deadline && part.cursor.offset !== (cursor?.offset ?? 0)) return false;
  }
  return true;
}

/** Picks up what sessions left unread by dying, or by ending while the store was out of reach. */
export function catchUpOnWatched(memory: Memory, intake: Intake, deadline: number): void {
  const { store } = memory;
  for (const { path, since } of watchedTranscripts(store)) {
    if (Date.now() > deadline || !catchUp(memory, intake, { path, deadline })) return;
    const lastActive = getCursor(store, path)?.seen?.modifiedMs ?? Date.parse(since);
    if (Date.now() - lastActive > WATCH_MS) store.write(() => unwatchTranscript(store, path));
  }
}
