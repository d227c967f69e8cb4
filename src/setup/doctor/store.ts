import { existsSync } from 'node:fs';
import { counted } from '../../memory/text.ts';
import { countRecords } from '../../store/browse.ts';
import { formatOf } from '../../store/migrate.ts';
import { damagedStores, explainStoreFault, openStore, setAside, storePath } from '../../store/open.ts';
import { isSqliteFault } from '../../store/sqlite.ts';
import type { Store } from '../../store/store.ts';
import type { Finding } from './finding.ts';

/** Longer than any of our own writes holds the lock. */
const PATIENCE_MS = 2000;
const REBUILD =
  'Run `jotkeep import` to rebuild what the transcripts hold. Delete that folder once you have no use for it.';

/** Whether the store is whole, and can be written. One that cannot even be opened is set aside, as by any command. */
export function checkStore(home: string): Finding[] {
  if (!existsSync(storePath(home))) return [{ check: 'store', status: 'ok', summary: 'Nothing is stored yet.' }];
  const known = damagedStores(home);
  const store = openStore(home, { patienceMs: PATIENCE_MS });
  const justSetAside = damagedStores(home).find((folder) => !known.includes(folder));
  try {
    if (!justSetAside) return [examine(store)];
    return [
      {
        check: 'store',
        status: 'fault',
        summary: `The store was damaged, and is now in ${justSetAside}.`,
        remedy: REBUILD,
      },
    ];
  } catch (error) {
    if (isSqliteFault(error, 'damaged')) return [damaged(store, [])];
    throw explainStoreFault(error, home) ?? error;
  } finally {
    store.close();
  }
}

function examine(store: Store): Finding {
  const verdicts = store
    .all<{ integrity_check: string }>('PRAGMA integrity_check(3)')
    .map((row) => row.integrity_check);
  if (verdicts[0] !== 'ok') return damaged(store, verdicts);
  // Changes nothing, but unlike an empty transaction it has to reach the disk.
  store.write(() => store.exec(`PRAGMA user_version = ${formatOf(store)}`));
  const { session = 0, response = 0, observation = 0 } = countRecords(store, null);
  const holdings = `${counted(session, 'session')}, ${counted(response, 'response')} and ${counted(observation, 'observation')}`;
  return { check: 'store', status: 'ok', summary: `${store.path} is sound, and holds ${holdings}.` };
}

function damaged({ home, path, inode }: Store, details: string[]): Finding {
  return {
    check: 'store',
    status: 'fault',
    summary: `${path} is damaged.`,
    details,
    remedy: 'Run `jotkeep doctor --fix` to set it aside and start anew. Nothing is deleted.',
    fix: (): void => {
      setAside(home, inode);
      openStore(home).close();
    },
  };
}

export function checkSetAside(home: string): Finding[] {
  return damagedStores(home).map((folder) => ({
    check: 'store',
    status: 'warning',
    summary: `A damaged store lies in ${folder}.`,
    remedy: REBUILD,
  }));
}
