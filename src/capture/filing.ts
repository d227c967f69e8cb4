/** Which responses get a file, and when. */

import { existsSync, rmSync } from 'node:fs';
import { messageOf, UserError } from '../memory/errors.ts';
import type { ResponseRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { type Entry, timeOf } from '../memory/steps.ts';
import { oneLine } from '../memory/text.ts';
import { DAY_MS } from '../memory/time.ts';
import { redactText } from '../redact/text.ts';
import { listRecords } from '../store/browse.ts';
import { logFault } from '../store/log.ts';
import { getRecordOf, isForgotten, putRecord, responsesWithText } from '../store/records.ts';
import { isStoreFault } from '../store/sqlite.ts';
import { stepsBefore } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import { dequeueResponse, queuedResponses } from '../store/unannounced.ts';
import type { Memory } from './memory.ts';
import { filesOf, writeResponseFile } from './response-file.ts';

const TITLE_LENGTH = 120;
/** A session that has not stopped within this time will not be there to hear of its file. */
const ANNOUNCE_WITHIN_MS = DAY_MS;

export type Filed = { response: ResponseRecord } & ({ path: string; repeat: boolean } | { fault: string });

export function responsesDueAFile({ store, settings }: Memory, entries: Entry[]): Redacted<ResponseRecord>[] {
  const ids = new Set(entries.flatMap(({ step }) => (step.kind === 'response' ? step.subject : [])));
  return [...ids]
    .flatMap((id) => getRecordOf(store, 'response', id) ?? [])
    .filter(
      ({ verdict, file, origin }) =>
        verdict === 'save' && file === null && (origin !== 'subagent' || settings.responses.subagentFiles),
    );
}

/** Gives a response its first file, unless the same answer already has one from another session. */
export function fileResponse(memory: Memory, response: Redacted<ResponseRecord>): Filed {
  if (response.file !== null) return { response, path: response.file, repeat: false };
  const earlier = responsesWithText(memory.store, response).filter(({ file }) => file !== null);
  // With no path, the user has deleted that file, and it stays so.
  if (earlier.length > 0)
    return { response, path: earlier.flatMap((same) => filesOf(memory, same))[0]?.path ?? '', repeat: true };
  try {
    return { response, path: writeResponseFile(memory, response), repeat: false };
  } catch (error) {
    if (isStoreFault(error)) throw error;
    logFault(memory.environment.home, 'writing a response file', error);
    return { response, fault: messageOf(error) };
  }
}

/** Writes the files that are due, for any session. Returns, once, those that `sessionId` has yet to hear of. */
export function writeQueuedFiles(memory: Memory, sessionId?: string): Filed[] {
  const { store } = memory;
  if (queuedResponses(store).length === 0) return [];
  return store.write(() =>
    queuedResponses(store).flatMap((queued) => {
      const response = getRecordOf(store, 'response', queued.id);
      const filed = response && fileResponse(memory, response);
      const isOwn = queued.sessionId === sessionId;
      if (isOwn || !filed || Date.now() - Date.parse(queued.queuedAt) > ANNOUNCE_WITHIN_MS)
        dequeueResponse(store, queued.id);
      return isOwn && filed && ('fault' in filed || existsSync(filed.path)) ? filed : [];
    }),
  );
}

/** The last thing that the assistant said in a session, which is what `/dump` saves. */
export function lastAnswerIn(store: Store, sessionId: string): { id: string; at: string } | undefined {
  const steps = stepsBefore(store, { sessionId }, '~', 20, 'response');
  const last = steps.findLast(({ origin }) => origin !== 'subagent');
  return last && !isForgotten(store, last.subject) ? { id: last.subject, at: timeOf(last.moment) } : undefined;
}

export function lastAnswerOfProject(store: Store, project: string | null): Redacted<ResponseRecord> | undefined {
  const recent = listRecords(store, { project, kinds: ['response'], limit: 500 }) as Redacted<ResponseRecord>[];
  return recent.find(({ origin, author }) => origin !== 'subagent' && author === undefined);
}

/** Saves a response whatever it scored. An unedited file of it is kept, or replaced if it is given a new title. */
export function saveResponse(memory: Memory, id: string, title: string | null): { path: string; written: boolean } {
  const { store } = memory;
  return store.write(() => {
    const stored = getRecordOf(store, 'response', id);
    if (!stored) throw new UserError(`${id} is not a response.`, 'Only responses can be saved as files.');
    const chosen = oneLine(redactText(title ?? ''), TITLE_LENGTH) || stored.title;
    const response = { ...stored, title: chosen, verdict: 'save' as const, saved_by_user_at: new Date().toISOString() };
    const unedited = filesOf(memory, stored).filter(({ edited }) => !edited);
    if (unedited[0] && chosen === stored.title) {
      putRecord(store, { ...response, file: unedited[0].path });
      return { path: unedited[0].path, written: false };
    }
    try {
      const path = writeResponseFile(memory, response);
      for (const old of unedited) if (old.path !== path) rmSync(old.path, { force: true });
      return { path, written: true };
    } catch (error) {
      if (isStoreFault(error)) throw error;
      const remedy = 'Make the folder writable, or choose another with the setting responses.folder.';
      throw new UserError(`The file could not be written: ${messageOf(error)}.`, remedy, { cause: error });
    }
  });
}
