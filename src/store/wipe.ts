/** Deleted text lingers in the index's segments, in free pages and in the log, until each is written anew. */

import { UserError } from '../memory/errors.ts';
import { purgeIndex } from './search-index.ts';
import type { Store } from './store.ts';

/** Call it in the transaction that erases. Should this process die before the wipe, the next command does it. */
export function noteWipeDue(store: Store): void {
  store.run('INSERT INTO wipes_due DEFAULT VALUES');
}

export function wipeIfDue(store: Store): void {
  const last = store.get<{ last: number | null }>('SELECT max(number) AS last FROM wipes_due')?.last;
  if (!last) return;
  store.write(() => purgeIndex(store));
  store.exec('VACUUM');
  if (store.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy) {
    throw new UserError(
      `The records are forgotten, but another program is reading ${store.path}, so their bytes are still in it.`,
      'Close that program. The next jotkeep command then removes them.',
    );
  }
  store.run('DELETE FROM wipes_due WHERE number <= ?', last);
}
