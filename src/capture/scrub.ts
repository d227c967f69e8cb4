/** Takes what has been forgotten out of the records that quote it. */

import { sessionRecordId } from '../memory/ids.ts';
import type { ObservationRecord, Occurrence, Quotation, ResponseRecord, SessionRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { isForgotten } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Memory } from './memory.ts';
import { goalOf } from './settle.ts';
import { judge } from './settle-thread.ts';

/** Returns the same object if it quotes nothing that was forgotten. */
export function scrubOccurrence(store: Store, occurrence: Redacted<Occurrence>): Redacted<Occurrence> {
  const isKept = ({ record_id, session_id }: Quotation): boolean =>
    !(record_id && isForgotten(store, record_id)) && !(session_id && isForgotten(store, sessionRecordId(session_id)));
  const { fix } = occurrence;
  const attempts = occurrence.attempts.filter(isKept);
  if (!fix || (isKept(fix) && fix.changes.every(isKept))) {
    return attempts.length === occurrence.attempts.length ? occurrence : { ...occurrence, attempts };
  }
  const changes = fix.changes.filter(isKept);
  const summary = changes.map(({ title }) => title).join('; ');
  return { ...occurrence, attempts, fix: changes.length > 0 ? { summary, changes } : null };
}

export function scrubEdit(store: Store, edit: Redacted<ObservationRecord>): Redacted<ObservationRecord> {
  const isGone = edit.title_id !== undefined && isForgotten(store, edit.title_id);
  return isGone ? { ...edit, title: `Edit ${edit.files[0] ?? 'a file'}`, title_id: undefined } : edit;
}

/** A response's title and signals may use its prompt's words, so it is judged again without them. */
export function scrubResponse(
  { store, settings }: Memory,
  response: Redacted<ResponseRecord>,
): Redacted<ResponseRecord> {
  if (response.prompt_id === null || !isForgotten(store, response.prompt_id)) return response;
  const alone = { ...response, prompt: null, prompt_id: null };
  const judged = { ...alone, ...judge(alone, settings) };
  if (!response.saved_by_user_at) return judged;
  const isUsersTitle = response.title !== judge(response, settings).title;
  return { ...judged, verdict: 'save', title: isUsersTitle ? response.title : judged.title };
}

export function scrubSession(store: Store, session: Redacted<SessionRecord>): Redacted<SessionRecord> {
  const isGone = session.goal_id !== null && isForgotten(store, session.goal_id);
  return isGone ? { ...session, ...goalOf(store, session.session_id) } : session;
}
