import postgres from 'postgres';
import { hasCode, UserError } from '../memory/errors.ts';
import type { Address } from './address.ts';
import { explainServerFault } from './faults.ts';
import { SERVER_MIGRATIONS } from './server-schema.ts';

/** One record or occurrence on its way up, as JSON. With neither version, it is withdrawn. */
export interface Upload {
  key: string;
  shared: string | null;
  own: string | null;
  /** The team may hold an earlier version, even one that this server has lost. */
  was_shared: boolean;
  /** A tombstone, which nothing replaces. */
  forgotten: boolean;
}

export interface Download extends Pick<Upload, 'key' | 'shared' | 'own'> {
  batch: number;
  role: string;
  author: string;
}

export interface Batch {
  number: number;
  stamp: string;
}

interface Standing {
  role: string;
  /** The project's newest batch. */
  head: Batch | null;
  knowsStamp: boolean;
}

const ROWS_PER_PAGE = 500;
const UNDEFINED_TABLE = '42P01';

/** Connects, brings the schema up to date, and words any fault of the server's without the password. */
export async function withServer<Result>(address: Address, work: (server: Server) => Promise<Result>): Promise<Result> {
  const server = new Server(address);
  try {
    await server.migrate();
    return await work(server);
  } finally {
    await server.close();
  }
}

export class Server {
  readonly #address: Address;
  readonly #sql: postgres.Sql;

  constructor(address: Address) {
    this.#address = address;
    try {
      this.#sql = postgres(address.url, {
        max: 1,
        connect_timeout: 10,
        query_timeout: 120,
        // Poolers such as PgBouncer may give each statement another connection.
        prepare: false,
        fetch_types: false,
        onnotice: () => undefined,
        connection: { application_name: 'jotkeep' },
      });
    } catch (error) {
      throw explainServerFault(error, address);
    }
  }

  async migrate(): Promise<void> {
    const format = await this.#ask(async (sql) => {
      const found = await formatOf(sql).catch((error) => (hasCode(error, UNDEFINED_TABLE) ? 0 : Promise.reject(error)));
      return found < SERVER_MIGRATIONS.length ? sql.begin(migrateUnderLock) : found;
    });
    if (format > SERVER_MIGRATIONS.length) {
      throw new UserError(`A newer jotkeep has prepared ${this.#address.name}.`, 'Upgrade jotkeep on this machine.');
    }
  }

  async standing(project: string, stamp: string | null): Promise<Standing> {
    const [standing] = await this.#ask(
      (sql) => sql<[Standing]>`SELECT session_user AS role,
        EXISTS (SELECT FROM jotkeep.batches WHERE project = ${project} AND stamp = ${stamp}) AS "knowsStamp",
        (SELECT json_build_object('number', number, 'stamp', stamp) FROM jotkeep.batches
          WHERE project = ${project} ORDER BY number DESC LIMIT 1) AS head`,
    );
    return standing;
  }

  async projectOfRemote(remote: string): Promise<string | undefined> {
    const [row] = await this.#ask((sql) => sql`SELECT project FROM jotkeep.remotes WHERE remote = ${remote}`);
    return row?.project;
  }

  async noteRemote(remote: string, project: string): Promise<void> {
    await this.#ask((sql) => sql`INSERT INTO jotkeep.remotes VALUES (${remote}, ${project}) ON CONFLICT DO NOTHING`);
  }

  /** One statement, and so one transaction that never waits for this machine. */
  async send(project: string, signature: string | null, uploads: Upload[]): Promise<Batch> {
    const [batch] = await this.#ask(
      (sql) => sql<[Batch]>`SELECT number, stamp
        FROM jotkeep.send(${project}, ${signature}, ${JSON.stringify(uploads)}::text::json)`,
    );
    return batch;
  }

  /** The entries of the batches after one number and up to another, in order. */
  async *pages(project: string, after: number, until: number): AsyncGenerator<Download[]> {
    const pages = this.#sql<Download[]>`SELECT batch, key, role, author, shared, own FROM jotkeep.readable
      WHERE project = ${project} AND batch > ${after} AND batch <= ${until} ORDER BY batch`.cursor(ROWS_PER_PAGE);
    try {
      yield* pages;
    } catch (error) {
      throw explainServerFault(error, this.#address);
    }
  }

  close(): Promise<void> {
    return this.#sql.end({ timeout: 1 });
  }

  async #ask<Answer>(question: (sql: postgres.Sql) => Promise<Answer>): Promise<Answer> {
    try {
      return await question(this.#sql);
    } catch (error) {
      throw explainServerFault(error, this.#address);
    }
  }
}

async function formatOf(sql: postgres.Sql | postgres.TransactionSql): Promise<number> {
  const [{ version }] = await sql<[{ version: number }]>`SELECT version FROM jotkeep.format`;
  return version;
}

/** Several machines may find the server empty at once, so the format is read again under a lock. */
async function migrateUnderLock(sql: postgres.TransactionSql): Promise<number> {
  await sql`SELECT pg_advisory_xact_lock(hashtext('jotkeep'))`;
  const tables = await sql`SELECT 1 FROM pg_tables WHERE schemaname = 'jotkeep' AND tablename = 'format'`;
  const format = tables.length > 0 ? await formatOf(sql) : 0;
  for (const migration of SERVER_MIGRATIONS.slice(format)) {
    await sql.unsafe(`${migration}; UPDATE jotkeep.format SET version = version + 1`);
  }
  return Math.max(format, SERVER_MIGRATIONS.length);
}
