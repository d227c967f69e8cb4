import type * as Sqlite from 'node:sqlite';

export type Database = Sqlite.DatabaseSync;
export type Statement = Sqlite.StatementSync;
export type Parameter = Sqlite.SQLInputValue;

/** Node's own SQLite has FTS5 from 22.16 and 24. Before that, an add-on with the same API stands in. */
export function needsSqliteAddon(nodeVersion: string = process.versions.node): boolean {
  const [major = 0, minor = 0] = nodeVersion.split('.').map(Number);
  return major < 24 && !(major === 22 && minor >= 16);
}

export function openDatabase(path: string): Database {
  const { DatabaseSync } = needsSqliteAddon() ? (require('@photostructure/sqlite') as typeof Sqlite) : builtIn();
  return new DatabaseSync(path);
}

/** Before 24.15, loading it prints a warning that it is experimental, which a user can do nothing about. */
function builtIn(): typeof Sqlite {
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return process.getBuiltinModule('node:sqlite');
  } finally {
    process.emitWarning = emitWarning;
  }
}

const RESULT_CODES = { busy: [5, 6], damaged: [11, 26], unwritable: [8, 10, 13, 14] } as const;

export function isSqliteFault(error: unknown, fault: keyof typeof RESULT_CODES): boolean {
  if (!(error instanceof Error)) return false;
  if (error.cause) return isSqliteFault(error.cause, fault);
  const { errcode, sqliteCode } = error as { errcode?: number; sqliteCode?: number };
  // The low byte of an extended result code is its primary code.
  const primary = (errcode ?? sqliteCode ?? 0) & 0xff;
  return RESULT_CODES[fault].some((code) => code === primary);
}

/** Whether the store, and not what was being stored, is at fault. */
export function isStoreFault(error: unknown): boolean {
  return (['busy', 'damaged', 'unwritable'] as const).some((fault) => isSqliteFault(error, fault));
}

/** Whether the store is sound, but cannot be written just now. */
export function isOutOfReach(error: unknown): boolean {
  return isSqliteFault(error, 'busy') || isSqliteFault(error, 'unwritable');
}
