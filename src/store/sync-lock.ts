import { join } from 'node:path';
import { UserError } from '../memory/errors.ts';
import { createFile } from './files.ts';
import { isSqliteFault, openDatabase } from './sqlite.ts';

const PATIENCE_MS = 120_000;

/**
 * Two syncs of one store could send two versions of a record in the wrong order, so they take turns. The lock is an
 * empty database's, which the system lets go of when its holder is killed.
 */
export async function withSyncLock<Result>(home: string, work: () => Promise<Result>): Promise<Result> {
  const path = join(home, 'sync.lock');
  createFile(path, '');
  const lock = openDatabase(path);
  try {
    try {
      lock.exec(`PRAGMA busy_timeout = ${PATIENCE_MS}; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE`);
    } catch (error) {
      if (!isSqliteFault(error, 'busy')) throw error;
      throw new UserError('Another sync is still running on this machine.', 'Try again when it has finished.');
    }
    return await work();
  } finally {
    lock.close();
  }
}
