import type { Environment } from '../memory/environment.ts';
import { readSettings } from '../memory/settings-file.ts';
import { unfinishedTranscripts } from '../store/cursors.ts';
import { logFault } from '../store/log.ts';
import { type OpenOptions, openStore } from '../store/open.ts';
import { spooledFiles } from '../store/spool.ts';
import { isOutOfReach } from '../store/sqlite.ts';
import { wipeIfDue } from '../store/wipe.ts';
import { writeQueuedFiles } from './filing.ts';
import { Intake } from './intake.ts';
import { catchUp, drainSpool } from './live.ts';
import type { Memory } from './memory.ts';

/** Opens memory for a command or a server, with all that hooks had to leave in the spool. Close its store when done. */
export function openMemory(environment: Environment, options?: OpenOptions): Memory {
  const memory = { environment, settings: readSettings(environment.home), store: openStore(environment.home, options) };
  try {
    storeWhatWaits(memory);
    finishWipe(memory);
    return memory;
  } catch (error) {
    memory.store.close();
    throw error;
  }
}

/** A store that cannot be written just now can still be read, so that is no error here. */
export function storeWhatWaits(memory: Memory): void {
  const unfinished = unfinishedTranscripts(memory.store);
  if (unfinished.length === 0 && spooledFiles(memory.environment.home).length === 0) return;
  try {
    const intake = new Intake(memory.settings, memory.environment);
    for (const path of new Set([...drainSpool(memory), ...unfinished])) catchUp(memory, intake, { path });
    writeQueuedFiles(memory);
  } catch (error) {
    if (!isOutOfReach(error)) throw error;
  }
}

/** One that an interrupted `forget` left undone. If it cannot be done now either, the next command tries again. */
function finishWipe({ store, environment }: Memory): void {
  try {
    wipeIfDue(store);
  } catch (error) {
    logFault(environment.home, 'wiping forgotten text', error);
  }
}
