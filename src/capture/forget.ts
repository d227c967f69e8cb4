import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { failureId } from '../memory/ids.ts';
import { lastActive, type MemoryRecord, type ObservationRecord, type ResponseRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { everyRecord, findRecord } from '../store/browse.ts';
import { storeBackups } from '../store/migrate.ts';
import { occurrencesInSession } from '../store/occurrences.ts';
import { damagedStores } from '../store/open.ts';
import { getRecordOf } from '../store/records.ts';
import { spooledFiles } from '../store/spool.ts';
import type { Store } from '../store/store.ts';
import { wipeIfDue } from '../store/wipe.ts';
import { answersTo, withDependants } from './dependants.ts';
import { eraseRecords } from './erase.ts';
import type { Memory } from './memory.ts';
import { filesOf, writeResponseFile } from './response-file.ts';

/** Ids or their unique prefixes (a session's id takes the whole session), or a project's records, all or by age. */
export type ForgetTarget = { ids: string[] } | { project: string | null; before?: string };

export interface Forgetting {
  /** All that goes, dependants included. */
  records: MemoryRecord[];
  /** Response files that go, or are written anew without a forgotten prompt. */
  files: string[];
  /** Response files that the user has edited, which are left as they are. */
  editedFiles: string[];
  /** Backups and set-aside files, which may hold the text too and are the user's to delete. */
  copies: string[];
}

/** What `forget` would do. */
export function previewForget(memory: Memory, target: ForgetTarget): Forgetting {
  return describe(memory, withDependants(memory.store, recordsOf(memory.store, target)));
}

export function forget(memory: Memory, target: ForgetTarget): Forgetting {
  const { store } = memory;
  const { changed, ...done } = store.write(() =>
    forgetRecords(memory, recordsOf(store, target), new Date().toISOString()),
  );
  wipeIfDue(store);
  return done;
}

/** Call it inside a transaction, and `wipeIfDue` afterwards. */
export function forgetRecords(
  memory: Memory,
  chosen: Redacted<MemoryRecord>[],
  at: string,
): Forgetting & { changed: number } {
  const { store } = memory;
  const records = withDependants(store, chosen);
  const forgetting = describe(memory, records);
  const rewritten = answersTo(store, records).flatMap((answer) => {
    const file = filesOf(memory, answer).find(({ edited }) => !edited);
    return file ? { id: answer.id, folder: dirname(file.path) } : [];
  });
  const changed = eraseRecords(memory, records, at);
  // Before the commit: once the tombstones stand, nothing says where the files were.
  for (const path of forgetting.files) rmSync(path, { force: true });
  for (const { id, folder } of rewritten) {
    const answer = getRecordOf(store, 'response', id);
    if (answer) writeResponseFile(memory, { ...answer, file_digests: editedDigestsOf(answer, forgetting) }, folder);
  }
  return { ...forgetting, changed };
}

function recordsOf(store: Store, target: ForgetTarget): Redacted<MemoryRecord>[] {
  if ('ids' in target) return target.ids.map((id) => findRecord(store, id));
  const { project, before = '~' } = target;
  const records: Redacted<MemoryRecord>[] = [];
  for (const record of everyRecord(store, project)) {
    if (record.created_at >= before) break;
    if (record.kind !== 'forgotten' && lastActive(record) < before) records.push(record);
  }
  // A failure that goes with its sessions needs no tombstone, and so can be learned again should it return.
  const goingAnyway = new Set(failuresOnlyIn(store, records).map(({ id }) => id));
  return records.filter(({ id }) => !goingAnyway.has(id));
}

function failuresOnlyIn(store: Store, records: MemoryRecord[]): ObservationRecord[] {
  const counts = new Map<string, number>();
  for (const { session_id } of records.filter(({ kind }) => kind === 'session')) {
    for (const { project, fingerprint } of occurrencesInSession(store, session_id)) {
      const id = failureId(project, fingerprint);
      counts.set(id, (counts.get(id) ?? 0) + 1);
    }
  }
  return [...counts].flatMap(([id, count]) => {
    const failure = getRecordOf(store, 'observation', id);
    return failure?.recurrence === count ? failure : [];
  });
}

function describe(memory: Memory, records: MemoryRecord[]): Forgetting {
  const { store } = memory;
  const responses = [...records.filter((record) => record.kind === 'response'), ...answersTo(store, records)];
  const files = responses.flatMap((response) => filesOf(memory, response));
  return {
    records: [
      ...new Map([...records, ...failuresOnlyIn(store, records)].map((record) => [record.id, record])).values(),
    ],
    files: files.flatMap(({ path, edited }) => (edited ? [] : path)),
    editedFiles: files.flatMap(({ path, edited }) => (edited ? path : [])),
    copies: [...storeBackups(store.home), ...damagedStores(store.home), ...spooledFiles(store.home, 'unreadable')],
  };
}

/** A removed file's name was made from the old title, which may have had the forgotten prompt's words. */
function editedDigestsOf({ file_digests = {} }: ResponseRecord, { editedFiles }: Forgetting): Record<string, string> {
  return Object.fromEntries(Object.entries(file_digests).filter(([path]) => editedFiles.includes(path)));
}
