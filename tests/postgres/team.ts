import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import postgres from 'postgres';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { forget } from '../../src/capture/forget.ts';
import { importHistory } from '../../src/capture/import.ts';
import { rememberNote } from '../../src/capture/notes.ts';
import { projectOfFolder } from '../../src/capture/project.ts';
import { idOf } from '../../src/memory/ids.ts';
import { readAddress } from '../../src/sync/address.ts';
import { withServer } from '../../src/sync/server.ts';
import { syncProject } from '../../src/sync/sync.ts';
import { exported, memoryIn } from '../support/memory.ts';
import { CHECKOUT, sandbox } from '../support/sandbox.ts';
import { madeUp } from '../support/secrets.ts';
import { claudeSession } from '../support/transcript.ts';
import { startPostgres } from './server.ts';

export const PASSWORD = madeUp('{8}/{4}@#{8}');

/** The manual's own statements, so that they are known to work. */
const [CREATE_ROLES, LET_THEM_IN] = Array.from(
  readFileSync(join(CHECKOUT, 'docs/sync.md'), 'utf8').matchAll(/```sql\n([^`]*)```/g),
  (block) => block[1].replaceAll("'…'", `'${PASSWORD}'`),
);

/** One server for a file's tests. Returns it, and a way to make a team with a database of its own on it. */
export function usePostgres() {
  const running = { server: undefined, newTeam };
  let teams = 0;
  beforeAll(async () => {
    running.server = await startPostgres('fsync = off');
    running.server.sql(`${CREATE_ROLES} CREATE ROLE carol LOGIN PASSWORD '${PASSWORD}' IN ROLE jotkeep_team;`);
  });
  afterAll(() => running.server?.remove());

  async function newTeam({ prepared = true } = {}) {
    const { server } = running;
    const database = `team_${++teams}`;
    const origin = sandbox().repository();
    const url = (role, { host = '127.0.0.1', query = '' } = {}) =>
      `postgres://${role}:${encodeURIComponent(PASSWORD)}@${host}:${server.port}/${database}${query}`;
    const addressOf = (role) => readAddress({ environment: { variables: { JOTKEEP_SYNC_URL: url(role) } } });
    server.sql(`CREATE DATABASE ${database} OWNER jotkeep_owner`);
    if (prepared) {
      await withServer(addressOf('jotkeep_owner'), async () => undefined);
      server.sql(LET_THEM_IN, database);
    }

    return {
      origin,
      url,
      sql: (statements) => server.sql(statements, database),
      dump: () => server.client('pg_dump', [database]),

      /** What a member can do by hand, without jotkeep. */
      connect(role) {
        const sql = postgres(url(role), { max: 1, onnotice: () => undefined });
        onTestFinished(() => sql.end({ timeout: 0 }));
        return sql;
      },

      /** A home with its own clone. `run` and `json` are the built program; the rest run in this process. */
      machine(role, sync = {}, cloneArgs = []) {
        const box = sandbox();
        const cwd = join(box.home, `clone-of-${role}`);
        box.git(box.home, 'clone', '--quiet', ...cloneArgs, `file://${origin}`, cwd);
        box.settings({ sync: { url: url(role), ...sync } });
        const memory = memoryIn(box.home);
        const project = projectOfFolder(memory, cwd);
        return {
          box,
          cwd,
          memory,
          project,
          run: (args, options) => box.run(args, { cwd, ...options }),
          json: (args, options) => box.json(args, { cwd, ...options }),
          session: (options) => claudeSession({ cwd, ...options }),
          import: (session) => importHistory(memory, [session.write(box.home)]),
          sync: () => syncProject(memory, project, addressOf(role)),
          note: (text) => rememberNote(memory, { text, folder: cwd }),
          forget: (...ids) => forget(memory, { ids }),
          records: () => exported(memory).filter(({ kind }) => kind !== 'forgotten'),
          /** Reads in another process: closing a store's file in this one would drop this process's locks on it. */
          holds: (text) => spawnSync('grep', ['-rqF', '-e', text, box.data, cwd]).status === 0,
        };
      },
    };
  }
  return running;
}

export async function syncInTurn(...machines) {
  for (const machine of machines) await machine.sync();
}

export const noteByHand = (text) => ({
  id: idOf(text),
  kind: 'note',
  session_id: 'notes',
  created_at: '2026-03-02T09:00:00Z',
  text,
});

/** Writes entries as a member could with psql. */
export function sendByHand(sql, project, entries, signature = null) {
  const uploads = entries.map(([key, body]) => ({
    key,
    shared: body && JSON.stringify(body),
    was_shared: true,
    forgotten: false,
  }));
  return sql`SELECT jotkeep.send(${project}, ${signature}, ${JSON.stringify(uploads)}::text::json)`;
}

export const without = (fields, records) =>
  JSON.parse(JSON.stringify(records, (field, value) => (fields.includes(field) ? undefined : value)));
