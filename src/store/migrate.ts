import { chmodSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../memory/errors.ts';
import { namesIn, OWNER_ONLY_FILE } from './files.ts';
import type { Store } from './store.ts';

export function formatOf(store: Store): number {
  return store.pragma('user_version');
}

/** Brings a store to the last of these formats. One that holds data is backed up first. */
export function migrate(store: Store, migrations: readonly string[]): void {
  const found = formatOf(store);
  if (found === migrations.length) return;
  refuseIfNewer(store, found, migrations.length);
  if (found > 0) backUp(store, found);

  store.write(() => {
    // Another process may have migrated while this one waited for the lock.
    const current = formatOf(store);
    refuseIfNewer(store, current, migrations.length);
    for (const migration of migrations.slice(current)) store.exec(migration);
    store.exec(`PRAGMA user_version = ${migrations.length}`);
  });
}

function refuseIfNewer(store: Store, found: number, known: number): void {
  if (found <= known) return;
  throw new UserError(
    `${store.path} has format ${found}, from a newer jotkeep; this one reads up to format ${known}.`,
    'Upgrade jotkeep and run `jotkeep install` again. Until then, new events wait in the spool.',
  );
}

function backUp(store: Store, format: number): void {
  const backup = join(store.home, `backup-format-${format}.db`);
  const draft = `${backup}.${process.pid}.tmp`;
  try {
    store.run('VACUUM INTO ?', draft);
    chmodSync(draft, OWNER_ONLY_FILE);
    if (formatOf(store) === format) renameSync(draft, backup);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function storeBackups(home: string): string[] {
  return namesIn(home)
    .filter((name) => /^backup-format-\d+\.db$/.test(name))
    .map((name) => join(home, name));
}
