import { statSync } from 'node:fs';
import {
  type Database,
  isOutOfReach,
  isStoreFault,
  needsSqliteAddon,
  type Parameter,
  type Statement,
} from './sqlite.ts';

/**
 * Each process that opens the store reads its whole write-ahead log, so a hook lets the log grow only this far. Emptying
 * it waits for the disk, which is best left to a hook that nobody is waiting for.
 */
const LOG_BYTES_LEFT = { background: 512 * 1024, awaited: 1536 * 1024 };

/** One connection to the SQLite file. The modules beside this one hold the SQL. */
export class Store {
  /** jotkeep's data folder. */
  readonly home: string;
  readonly path: string;
  /** Names this very file, even after its path has been given to another. */
  readonly inode: number;
  /** How many new records a commit may leave out of the search index. */
  indexMayLag = 0;
  readonly #database: Database;
  readonly #statements = new Map<string, Statement>();
  readonly #deferred = new Map<number, () => void>();
  #writing = false;

  constructor(home: string, path: string, database: Database) {
    this.home = home;
    this.path = path;
    this.inode = statSync(path).ino;
    this.#database = database;
  }

  get<Row>(sql: string, ...parameters: Parameter[]): Row | undefined {
    return this.#prepared(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  run(sql: string, ...parameters: Parameter[]): { changes: number; lastInsertRowid: number } {
    const statement = this.#prepared(sql);
    // The search index has row ids past 2^53, and Node 26 refuses to round the last one, even after a DELETE.
    statement.setReadBigInts(true);
    const { changes, lastInsertRowid } = statement.run(...parameters);
    return { changes: Number(changes), lastInsertRowid: Number(lastInsertRowid) };
  }

  pragma(name: 'busy_timeout' | 'page_count' | 'page_size' | 'user_version'): number {
    return Object.values(this.get<Record<string, number>>(`PRAGMA ${name}`) ?? {})[0] ?? 0;
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  /** Runs `work` as one transaction, or as part of the one under way. */
  write<Result>(work: () => Result): Result {
    if (this.#writing) return work();
    this.exec('BEGIN IMMEDIATE');
    this.#writing = true;
    try {
      const result = work();
      for (const [, deferred] of [...this.#deferred].sort(([a], [b]) => a - b)) deferred();
      this.exec('COMMIT');
      return result;
    } catch (error) {
      // SQLite has already rolled back after some faults, such as a full disk.
      if (this.#database.isTransaction) this.exec('ROLLBACK');
      throw error;
    } finally {
      this.#writing = false;
      this.#deferred.clear();
    }
  }

  /** Puts work off until just before the commit, in the order of its key. The last work given for a key is what runs. */
  beforeCommit(key: number, work: () => void): void {
    this.write(() => this.#deferred.set(key, work));
  }

  /** For a write that can be left to a later process: does nothing if the store is locked or unwritable now. */
  writeIfFree(work: () => void): void {
    if (this.#writing) {
      work();
      return;
    }
    const timeout = this.pragma('busy_timeout');
    this.#waitForLock(Math.min(timeout, 25));
    try {
      this.write(work);
    } catch (error) {
      if (!isOutOfReach(error)) throw error;
    } finally {
      this.#waitForLock(timeout);
    }
  }

  /** Many commits in a row change the same pages, so more are kept in memory, and moved from the log less often. */
  prepareForBulk(): void {
    this.exec('PRAGMA cache_size = -24000; PRAGMA wal_autocheckpoint = 16000');
  }

  close(): void {
    if (!this.#database.isOpen) return;
    // The add-on keeps a closed connection alive until its statements are collected, and so does neither of these.
    if (this.#database.isTransaction) this.exec('ROLLBACK');
    if (needsSqliteAddon() && this.logBytes() > 0) this.#emptyLog();
    this.#database.close();
  }

  /**
   * For a process about to exit. Closing copies the log into the database and waits for the disk, twice, which would
   * be a large part of a hook's time. What is committed to the log is just as safe, so most hooks leave it there.
   */
  leave(hook: keyof typeof LOG_BYTES_LEFT): void {
    if (this.logBytes() > LOG_BYTES_LEFT[hook]) this.close();
  }

  logBytes(): number {
    return statSync(`${this.path}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  }

  #waitForLock(milliseconds: number): void {
    this.exec(`PRAGMA busy_timeout = ${milliseconds}`);
  }

  #emptyLog(): void {
    try {
      this.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    } catch (error) {
      // What could not be moved stays in the log, where it is as safe.
      if (!isStoreFault(error)) throw error;
    }
  }

  #prepared(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}
