import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { failureId } from '../memory/ids.ts';
import { lastActive, type MemoryRecord, type ObservationRecord, type ResponseRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { everyRecord, findRecord } from '../store/browse.ts';
import { storeBackups } from '../store/migrate.ts';
import { deleteOccurrence, type FailureKey, occurrencesInSession, occurrencesOf } from '../store/occurrences.ts';
import { damagedStores } from '../store/open.ts';
import { getRecordOf } from '../store/records.ts';
import { spooledFiles } from '../store/spool.ts';
import type { Store } from '../store/store.ts';
import { noteWipeDue, wipeIfDue } from '../store/wipe.ts';
import { answersTo, wholeSessionsIn, withDependants } from './dependants.ts';
import { eraseRecords } from './erase.ts';
import { deriveFailure } from './failure-record.ts';
import type { Memory } from './memory.ts';
import { filesOf, writeResponseFile } from './response-file.ts';

/** Ids or their unique prefixes (a session's id takes the whole session), or a project's records, all or by age. */
export type ForgetTarget = { ids: string[] } | { project: string | null; before?: string };

type Failure = ObservationRecord & FailureKey;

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
  const { buried, dropped } = chosenBy(memory.store, target);
  const records = withDependants(memory.store, buried);
  return including(dropped, describe(memory, records, answersTo(memory.store, records)));
}

export function forget(memory: Memory, target: ForgetTarget): Forgetting {
  const { store } = memory;
  const done = store.write(() => {
    const { buried, dropped } = chosenBy(store, target);
    const { changed, ...forgetting } = forgetRecords(memory, buried, new Date().toISOString());
    for (const failure of dropped) dropFailure(store, failure);
    return including(dropped, forgetting);
  });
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
  const answers = answersTo(store, records);
  const forgetting = describe(memory, records, answers);
  const rewritten = answers.flatMap((answer) => {
    const file = filesOf(memory, answer).find(({ edited }) => !edited);
    return file ? { id: answer.id, folder: dirname(file.path) } : [];
  });
  const changed = eraseRecords(memory, records, answers, at);
  // Before the commit: once the tombstones stand, nothing says where the files were.
  for (const path of forgetting.files) rmSync(path, { force: true });
  for (const { id, folder } of rewritten) {
    const answer = getRecordOf(store, 'response', id);
    if (answer) writeResponseFile(memory, { ...answer, file_digests: editedDigestsOf(answer, forgetting) }, folder);
  }
  return { ...forgetting, changed };
}

/** A failure that no transcript here can bring back is `dropped` with no tombstone, and so can be learned again. */
function chosenBy(store: Store, target: ForgetTarget): { buried: Redacted<MemoryRecord>[]; dropped: Failure[] } {
  if ('ids' in target) return { buried: target.ids.map((id) => findRecord(store, id)), dropped: [] };
  const { project, before = '~' } = target;
  const records: Redacted<MemoryRecord>[] = [];
  for (const record of everyRecord(store, project)) {
    if (record.created_at >= before) break;
    if (record.kind !== 'forgotten' && lastActive(record) < before) records.push(record);
  }
  const sessions = wholeSessionsIn(records);
  const dropped = (records.filter((record) => 'fingerprint' in record) as Redacted<Failure>[]).filter((failure) =>
    occurrencesOf(store, failure).every(
      ({ occurrence }) => occurrence.author !== undefined || sessions.has(occurrence.session_id),
    ),
  );
  const droppedIds = new Set(dropped.map(({ id }) => id));
  return { buried: records.filter(({ id }) => !droppedIds.has(id)), dropped };
}

function dropFailure(store: Store, failure: Failure): void {
  for (const { occurrence } of occurrencesOf(store, failure)) deleteOccurrence(store, occurrence);
  deriveFailure(store, failure);
  noteWipeDue(store);
}

function including(failures: ObservationRecord[], forgetting: Forgetting): Forgetting {
  const records = new Map([...forgetting.records, ...failures].map((record) => [record.id, record]));
  return { ...forgetting, records: [...records.values()] };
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

function describe(memory: Memory, records: MemoryRecord[], answers: ResponseRecord[]): Forgetting {
  const { store } = memory;
  const responses = [...records.filter((record) => record.kind === 'response'), ...answers];
  const files = responses.flatMap((response) => filesOf(memory, response));
  return including(failuresOnlyIn(store, records), {
    records,
    files: files.flatMap(({ path, edited }) => (edited ? [] : path)),
    editedFiles: files.flatMap(({ path, edited }) => (edited ? path : [])),
    copies: [...storeBackups(store.home), ...damagedStores(store.home), ...spooledFiles(store.home, 'unreadable')],
  });
}

/** A removed file's name was made from the old title, which may have had the forgotten prompt's words. */
function editedDigestsOf({ file_digests = {} }: ResponseRecord, { editedFiles }: Forgetting): Record<string, string> {
  return Object.fromEntries(Object.entries(file_digests).filter(([path]) => editedFiles.includes(path)));
}
