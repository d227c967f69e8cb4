import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hasCode, messageOf, UserError } from '../memory/errors.ts';
import { createFile, namesIn } from './files.ts';
import { formatOf, migrate } from './migrate.ts';
import { MIGRATIONS } from './schema.ts';
import { isSqliteFault, openDatabase } from './sqlite.ts';
import { Store } from './store.ts';

/** How long a command waits for another writer. */
const COMMAND_PATIENCE_MS = 15_000;
/** After this, a process that began to set a store aside is taken to have died. */
const SETTING_ASIDE_MS = 10_000;

export interface OpenOptions {
  patienceMs?: number;
  /** Told when the store was found damaged and a new one was started. */
  onDamage?: (message: string) => void;
}

export function storePath(home: string): string {
  return join(home, 'memory.db');
}

/** Opens the store, creating or migrating it as needed. A damaged one is set aside, never deleted. */
export function openStore(home: string, { patienceMs = COMMAND_PATIENCE_MS, onDamage }: OpenOptions = {}): Store {
  try {
    const file = ensureFile(home);
    const store = connect(home, patienceMs);
    if (store) return store;

    const folder = setAside(home, file);
    onDamage?.(damageNotice(folder));
    ensureFile(home);
    const fresh = connect(home, patienceMs);
    if (fresh) return fresh;
    throw new Error('it is damaged, and another process is setting it aside');
  } catch (error) {
    throw explainStoreFault(error, home) ?? unopenable(error, home);
  }
}

/** Returns the file's inode, which names this very file even after its path has been given to another. */
function ensureFile(home: string): number {
  const path = storePath(home);
  // A store appears whole, so any number of processes can start at once, and an empty file can only be damage.
  if (!existsSync(path)) {
    createFile(path, '', (draft) => {
      const store = new Store(home, draft, openDatabase(draft));
      store.exec('PRAGMA synchronous = OFF; PRAGMA journal_mode = MEMORY');
      migrate(store, MIGRATIONS);
      store.exec('PRAGMA journal_mode = WAL');
      store.close();
    });
  }
  return statSync(path).ino;
}

/** Null if the file is damaged. */
function connect(home: string, patienceMs: number): Store | null {
  const path = storePath(home);
  // SQLite would take an empty file for a new database, and delete the log beside it.
  if (statSync(path).size === 0) return null;
  // Another process may have moved it since, and SQLite must not make an empty one in its place.
  const store = new Store(home, path, openDatabase(`${pathToFileURL(path).href}?mode=rw`));
  try {
    store.exec(`PRAGMA busy_timeout = ${patienceMs}; PRAGMA synchronous = NORMAL`);
    if (formatOf(store) > 0 && isWhole(store)) {
      migrate(store, MIGRATIONS);
      return store;
    }
  } catch (error) {
    if (!isSqliteFault(error, 'damaged')) {
      store.close();
      throw error;
    }
  }
  store.close();
  return null;
}

/** While a log lies beside it, SQLite does not notice a truncated file until it reads a lost page. */
function isWhole(store: Store): boolean {
  const needed = store.pragma('page_count') * store.pragma('page_size');
  // The log is measured first, because pages move from it to the file and never back.
  const logBytes = store.logBytes();
  return (
    logBytes + statSync(store.path).size >= needed ||
    store.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check === 'ok'
  );
}

/** Moves a damaged store into a folder of its own, and returns that folder. No connection to it may be open. */
export function setAside(home: string, inode: number): string {
  const path = storePath(home);
  const folder = join(home, `damaged-${inode}`);
  try {
    // Only one process can make the folder, so no second one moves the new store away too.
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
    if (Date.now() - statSync(folder).mtimeMs < SETTING_ASIDE_MS) return folder;
  }
  if (statSync(path).ino !== inode) return folder;
  for (const file of [`${path}-wal`, `${path}-shm`, path]) {
    if (existsSync(file)) renameSync(file, join(folder, basename(file)));
  }
  return folder;
}

export function damagedStores(home: string): string[] {
  return namesIn(home)
    .filter((name) => name.startsWith('damaged-'))
    .map((name) => join(home, name));
}

export function damageNotice(folder: string): string {
  return `The store was damaged, so it was set aside in ${folder} and a new one was started. Run \`jotkeep import\` to rebuild what the transcripts still hold.`;
}

/** The cause and the remedy, if this is a fault of the store's that the user can put right. */
export function explainStoreFault(error: unknown, home: string): UserError | null {
  const path = storePath(home);
  const options = { cause: error };
  if (error instanceof UserError) return error;
  if (isSqliteFault(error, 'busy')) {
    return new UserError(`${path} is locked by another process.`, 'Try again when it has finished.', options);
  }
  if (isSqliteFault(error, 'damaged')) {
    return new UserError(`${path} is damaged.`, 'Run `jotkeep doctor --fix` to set it aside and start anew.', options);
  }
  return isSqliteFault(error, 'unwritable') ? unopenable(error, home) : null;
}

function unopenable(error: unknown, home: string): UserError {
  return new UserError(
    `${storePath(home)} cannot be used: ${messageOf(error)}.`,
    'Check that the disk has room and that the folder is yours to write, then run `jotkeep doctor`.',
    { cause: error },
  );
}
