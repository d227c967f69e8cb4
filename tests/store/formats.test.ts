import { readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { formatOf, migrate } from '../../src/store/migrate.ts';
import { damagedStores, openStore, storePath } from '../../src/store/open.ts';
import { MIGRATIONS } from '../../src/store/schema.ts';
import { spooledFiles } from '../../src/store/spool.ts';
import { openDatabase } from '../../src/store/sqlite.ts';
import { CHECKOUT, jsonLines, sandbox, scratch } from '../support/sandbox.ts';
import { failing, idsOf, lessons, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const starting = (cwd) => claudeSession({ cwd }).hook('SessionStart', { source: 'startup' });

function setFormat(box, format) {
  const database = openDatabase(storePath(box.data));
  database.exec(`PRAGMA user_version = ${format}`);
  database.close();
}

test('a migration is preceded by a backup, and one that fails changes nothing', async () => {
  const box = sandbox();
  await box.must(['import', repair(claudeSession()).write(box.home)]);
  const store = openStore(box.data);
  const count = 'SELECT count(*) AS count FROM records';
  const before = store.get(count);

  expect(() => migrate(store, [...MIGRATIONS, 'DELETE FROM records; not sql'])).toThrow();
  expect([formatOf(store), store.get(count)]).toEqual([MIGRATIONS.length, before]);
  migrate(store, [...MIGRATIONS, 'DELETE FROM records']);
  expect([formatOf(store), store.get(count).count]).toEqual([MIGRATIONS.length + 1, 0]);
  store.close();

  const path = join(box.data, `backup-format-${MIGRATIONS.length}.db`);
  const backup = openDatabase(path);
  expect(backup.prepare(count).get()).toEqual(before);
  backup.close();
  expect(statSync(path).mode & 0o077).toBe(0);
});

test('a store from a newer jotkeep is refused untouched, and events wait in the spool', async () => {
  const box = sandbox();
  const cwd = box.repository();
  await box.records();
  setFormat(box, 99);
  const bytes = readFileSync(storePath(box.data));

  expect(await play(box, repair(claudeSession({ cwd })))).toEqual({});
  expect((await play(box, starting(cwd))).systemMessage).toContain('newer jotkeep');
  expect(await box.run(['list'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/format 99.*Upgrade/s) });
  expect(readFileSync(storePath(box.data)).equals(bytes)).toBe(true);

  setFormat(box, MIGRATIONS.length);
  expect(lessons(await box.records())).toMatchObject([{ status: 'resolved' }]);
  expect(spooledFiles(box.data)).toEqual([]);
});

test.each([
  ['cut in half', (path) => truncateSync(path, statSync(path).size / 2 + 100)],
  ['emptied', (path) => truncateSync(path, 0)],
  ['overwritten', (path) => writeFileSync(path, 'not a database '.repeat(1000))],
])('a store that was %s is set aside whole, the user is told once, and import rebuilds it', async (_, damage) => {
  const box = sandbox();
  const cwd = box.repository();
  await play(box, repair(claudeSession({ cwd })));
  const records = await box.records();
  damage(storePath(box.data));
  const remains = readFileSync(storePath(box.data));

  const replies = await Promise.all([1, 2, 3, 4].map(() => play(box, claudeSession({ cwd }).hook('PreCompact'))));
  expect(replies).toEqual([{}, {}, {}, {}]);
  expect((await play(box, starting(cwd))).systemMessage).toMatch(/damaged.*set aside.*jotkeep import/);
  expect(await play(box, starting(cwd))).toEqual({});
  const [folder, ...others] = damagedStores(box.data);
  expect([readdirSync(folder).includes('memory.db'), others]).toEqual([true, []]);
  expect(readFileSync(join(folder, 'memory.db')).equals(remains)).toBe(true);

  await box.must(['import']);
  expect(idsOf(await box.records())).toEqual(idsOf(records));
});

test('hooks keep the write-ahead log short, and a command leaves none', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() });
  for (let count = 0; count < 24; count++) session.edit(`src/file${count}.js`, 'a', 'b');
  await play(box, session);
  const logBytes = () => statSync(`${storePath(box.data)}-wal`, { throwIfNoEntry: false })?.size ?? 0;
  expect(logBytes()).toBeLessThan(700_000);
  await box.must(['list']);
  expect(logBytes()).toBe(0);
});

test.each(MIGRATIONS.map((_, index) => index + 1))(
  'a frozen store of format %i opens whole, and goes on working',
  async (format) => {
    const box = sandbox();
    const frozen = (ending) => readFileSync(join(CHECKOUT, `tests/fixtures/stores/format-${format}.${ending}`));
    box.write(storePath(box.data), gunzipSync(frozen('db.gz')));
    const records = jsonLines(frozen('jsonl').toString());
    expect(new Set(records.map(({ kind }) => kind)).size).toBe(6);
    expect(await box.records()).toMatchObject(records);
    expect((await box.json(['search', '--all', 'bundles']))[0]).toMatchObject({ kind: 'response', verdict: 'save' });

    await play(box, claudeSession({ id: 'later' }).wait(86_400_000).bashFails('npm test', failing()));
    expect(lessons(await box.records())).toMatchObject([{ recurrence: 2, fix: lessons(records)[0].fix }]);
  },
);

test('a released migration is never edited', () => {
  const schemaOf = (bytes) => {
    const path = sandbox().write('memory.db', bytes);
    const store = openStore(dirname(path));
    onTestFinished(() => store.close());
    return store.all('SELECT name, sql FROM sqlite_schema ORDER BY name');
  };
  const fresh = openStore(scratch());
  fresh.close();
  const frozen = gunzipSync(readFileSync(join(CHECKOUT, 'tests/fixtures/stores/format-1.db.gz')));
  expect(schemaOf(frozen)).toEqual(schemaOf(readFileSync(fresh.path)));
});
