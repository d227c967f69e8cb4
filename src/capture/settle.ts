import { foldPlan } from '../classify/plan/fold.ts';
import { sessionRecordId } from '../memory/ids.ts';
import type { PromptRecord, SessionRecord } from '../memory/records.ts';
import { derivedFrom } from '../memory/redacted.ts';
import { timeOf } from '../memory/steps.ts';
import { clip, oneLine } from '../memory/text.ts';
import { getRecordOf, putRecord, selectBodies } from '../store/records.ts';
import { edgeStep, planSteps } from '../store/steps.ts';
import type { Store } from '../store/store.ts';
import type { Memory } from './memory.ts';
import type { SessionChanges } from './session-changes.ts';
import { settleFailures } from './settle-failures.ts';
import { settleThread } from './settle-thread.ts';

const GOAL_LENGTH = 300;
/** A prompt shorter than this, such as "hi" or "continue", is a goal only if nothing better follows soon. */
const TELLING_PROMPT_LENGTH = 12;

/** Works out again the records that depend on the changed steps, and no others. */
export function settle(memory: Memory, changes: SessionChanges): void {
  if (changes.threads.size === 0) return;
  for (const [agentId, from] of changes.threads) settleThread(memory, changes, agentId, from);
  if (changes.calls) settleFailures(memory.store, changes);
  settleSession(memory.store, changes);
}

function settleSession(store: Store, { sessionId, project, folder, prompts, plan }: SessionChanges): void {
  const [first, last] = [edgeStep(store, sessionId, 'first'), edgeStep(store, sessionId, 'last')];
  if (!first || !last) return;
  const id = sessionRecordId(sessionId);
  const stored = getRecordOf(store, 'session', id);
  // A session that came from an export may have begun before any step that this store has seen.
  const beganEarlier = stored?.source === 'transcript' && stored.created_at < timeOf(first.moment);
  const record: SessionRecord = {
    id,
    kind: 'session',
    project,
    session_id: sessionId,
    created_at: beganEarlier ? stored.created_at : timeOf(first.moment),
    updated_at: timeOf(last.moment),
    host: first.host,
    source: beganEarlier ? stored.source : first.source,
    folder: stored?.folder ?? folder,
    branch: last.branch ?? first.branch,
    ...(prompts ? goalOf(store, sessionId) : { goal: stored?.goal ?? null, goal_id: stored?.goal_id ?? null }),
    plan: plan ? foldPlan(planSteps(store, sessionId).flatMap((step) => step.plan ?? [])) : (stored?.plan ?? []),
  };
  putRecord(store, derivedFrom([first, last], record));
}

export function goalOf(store: Store, sessionId: string): Pick<SessionRecord, 'goal' | 'goal_id'> {
  const sql = `SELECT body FROM records WHERE session_id = ? AND kind = 'prompt' ORDER BY created_at, id LIMIT 4`;
  const prompts = selectBodies<PromptRecord>(store, sql, sessionId);
  const prompt =
    prompts.find(({ text }) => text.length >= TELLING_PROMPT_LENGTH && !/^\/\S+$/.test(text)) ?? prompts[0];
  return prompt
    ? { goal: oneLine(clip(prompt.text, GOAL_LENGTH * 8), GOAL_LENGTH), goal_id: prompt.id }
    : { goal: null, goal_id: null };
}
