import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openMemory } from '../../src/capture/open.ts';
import { everyRecord, wholeRecord } from '../../src/store/browse.ts';
import { scratch } from './sandbox.ts';

/** Memory in this process, for tests that need more runs than the built program has time for. */
export function memoryIn(userHome = scratch()) {
  const memory = openMemory({ home: join(userHome, '.jotkeep'), userHome, cwd: userHome, variables: {} });
  onTestFinished(() => memory.store.close());
  return memory;
}

export function exported({ store }) {
  return [...everyRecord(store, null)].map((record) => JSON.parse(JSON.stringify(wholeRecord(store, record))));
}
