import { failureId } from '../memory/ids.ts';
import { IMPORTANCE, type ObservationRecord } from '../memory/records.ts';
import { derivedFrom } from '../memory/redacted.ts';
import { timeOf } from '../memory/steps.ts';
import { type FailureKey, historyOf } from '../store/occurrences.ts';
import { formerIdsOf } from '../store/projects.ts';
import { isForgotten, putRecord, retractRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';

const ATTEMPTS_SHOWN = 6;

export function isFailureForgotten(store: Store, { project, fingerprint }: FailureKey): boolean {
  return [project, ...formerIdsOf(store, project)].some((id) => isForgotten(store, failureId(id, fingerprint)));
}

/** Rebuilds a failure's record from its occurrences, so that each counts once however often it is delivered. */
export function deriveFailure(store: Store, key: FailureKey): void {
  const id = failureId(key.project, key.fingerprint);
  const history = historyOf(store, key, ATTEMPTS_SHOWN);
  if (!history) {
    retractRecord(store, id);
    return;
  }

  const { first, recent, lastFixed, callIds } = history;
  const last = recent[0] ?? first;
  const attempts = recent.toReversed().flatMap((occurrence) => occurrence.attempts);
  const record: ObservationRecord = {
    ...first.content,
    id,
    kind: 'observation',
    project: key.project,
    fingerprint: key.fingerprint,
    session_id: first.session_id,
    created_at: timeOf(first.moment),
    author: first.author,
    host: first.host,
    source: first.source,
    // Whether a lesson has gone stale depends on where its fix was made.
    branch: (lastFixed ?? last).branch,
    commit: (lastFixed ?? last).commit,
    importance: IMPORTANCE.failed_attempt,
    tool_use_ids: [...new Set(callIds)],
    recurrence: callIds.length,
    status: last.resolved === null ? 'open' : 'resolved',
    last_seen_at: timeOf(last.moment),
    fix: lastFixed?.fix ?? null,
    attempts: attempts.slice(-ATTEMPTS_SHOWN),
  };
  putRecord(store, derivedFrom([first, ...recent], record));
}
