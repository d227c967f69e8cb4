import { sessionRecordId } from '../memory/ids.ts';
import { findRecord } from '../store/browse.ts';
import { getRecord } from '../store/records.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';

/** The record that a user means: by its id or the start of it, also as pasted from `[id]`, or by a host's session id. */
export function recordCalled(store: Store, given: string): Searchable {
  const id = given.trim().replace(/^\[(.*)\]$/, '$1');
  return findRecord(store, getRecord(store, sessionRecordId(id))?.id ?? id) as Searchable;
}
