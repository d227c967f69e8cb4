/** What past failures have to teach: at a session's or a subagent's start, and when one comes back. */

import { lastActive, type ObservationRecord } from '../memory/records.ts';
import { getRecordOf, selectBodies } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { failureInFull, failureText, hasDetails } from './describe.ts';
import type { Context } from './log.ts';
import type { Entry, RecallRequest } from './request.ts';
import { learnedAt } from './staleness.ts';

/** These were about the code as it then stood, and say nothing of how commands are to be run. */
const FAULTS_IN_THE_CODE = ['failure.failing-test', 'failure.diagnostic'];

const ONE_SITTING_MS = 4 * 3_600_000;

/** The conditions repeat those of the index `failures_to_recall` to the letter, so that no other record is read. */
function failuresWhere(store: Store, project: string, since: string, condition: string): ObservationRecord[] {
  const sql = `SELECT body FROM records INDEXED BY failures_to_recall
    WHERE project = ? AND type = 'failed_attempt' AND body ->> '$.slip' IS NOT 1 AND body ->> '$.last_seen_at' >= ?
    AND ${condition} ORDER BY body ->> '$.last_seen_at' DESC LIMIT 20`;
  return selectBodies<ObservationRecord>(store, sql, project, since);
}

export function openFailures(store: Store, project: string, since: string): ObservationRecord[] {
  return failuresWhere(store, project, since, `body ->> '$.status' = 'open'`);
}

/** Those that were fixed and keep coming back. One that came back on another day leads one that took a few tries. */
export function recurringFailures(store: Store, project: string, since: string): ObservationRecord[] {
  const condition = `body ->> '$.recurrence' > 1 AND body ->> '$.fix' NOT NULL`;
  const cameBack = ({ created_at, last_seen_at = created_at }: ObservationRecord): number =>
    Number(Date.parse(last_seen_at) - Date.parse(created_at) > ONE_SITTING_MS);
  return failuresWhere(store, project, '', condition)
    .filter((record) => cameBack(record) || lastActive(record) >= since || !FAULTS_IN_THE_CODE.includes(record.rule))
    .sort((a, b) => cameBack(b) - cameBack(a) || b.recurrence - a.recurrence);
}

/** A subagent runs commands afresh, so what helps it is a command that worked where another did not. */
export function forSubagent(store: Store, { project }: RecallRequest): Entry[] {
  const instead = failuresWhere(store, project, '', `(body ->> '$.fix.command' NOT NULL) = 1`);
  const prepared = recurringFailures(store, project, '').filter(
    ({ fix }) => fix && !fix.command && fix.changes.length > 0 && fix.changes.every(({ diff }) => !diff),
  );
  return [...instead, ...prepared]
    .filter(({ rule, fix }) => !FAULTS_IN_THE_CODE.includes(rule) && !fix?.command?.includes('\n'))
    .sort((a, b) => b.recurrence - a.recurrence)
    .slice(0, 4)
    .map((record) => ({
      record,
      section: 'Commands that failed here, and what worked',
      says: failureText(record),
      why: 'a command failed, and another put it right',
    }));
}

export function forFailure(store: Store, request: RecallRequest, context: Context, id: string): Entry[] {
  const record = getRecordOf(store, 'observation', id);
  if (!record || record.slip) return [];
  const isDetailed = hasDetails(record);
  // A briefing gives a fix in short, so its details are still news.
  if (context.told.some((told) => told.id === id && (told.occasion === 'failure' || !isDetailed))) return [];
  const isOwnStruggle =
    !request.agentId && record.session_id === request.sessionId && record.created_at >= context.since;
  if (!record.fix && (!isDetailed || isOwnStruggle)) return [];
  const why = record.fix ? 'the same failure was fixed before' : 'changes were tried on the same failure in vain';
  const section = 'This failure has been seen before';
  return [{ record, section, says: failureInFull(record), why, at: learnedAt(store, record) }];
}
