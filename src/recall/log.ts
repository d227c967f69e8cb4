/** What was recalled, so that nothing is said twice in one context. Ids only: forgetting need not come here. */

import type { Store } from '../store/store.ts';
import type { Recalled, RecallOccasion, RecallRequest } from './request.ts';

export type LoggedOccasion = RecallOccasion['type'] | 'compact';

export interface RecallEntry {
  at: string;
  project: string;
  session_id: string;
  agent_id: string | null;
  occasion: LoggedOccasion;
  /** In characters. */
  size: number;
  /** Some may have been forgotten since. */
  ids: string[];
}

/** What the model can see now. */
export interface Context {
  /** When it was last compacted: what the session did before that is no longer in it. */
  since: string;
  told: { id: string; occasion: LoggedOccasion }[];
}

const ENTRIES_KEPT = 20_000;

export function occasionOf({ occasion }: RecallRequest): LoggedOccasion {
  return occasion.type === 'session-start' && occasion.source === 'compact' ? 'compact' : occasion.type;
}

/** A compaction is noted even when nothing was said, because it empties the context. */
export function noteRecalled(store: Store, request: RecallRequest, recalled: Recalled | null): void {
  const occasion = occasionOf(request);
  if (!recalled && occasion !== 'compact') return;
  const { lastInsertRowid } = store.run(
    'INSERT INTO recall_log (project, session_id, agent_id, occasion, at, size, ids) VALUES (?, ?, ?, ?, ?, ?, ?)',
    request.project,
    request.sessionId,
    request.agentId ?? null,
    occasion,
    request.now,
    recalled?.text.length ?? 0,
    JSON.stringify([...new Set(recalled?.items.map(({ id }) => id))]),
  );
  if (lastInsertRowid > ENTRIES_KEPT)
    store.run('DELETE FROM recall_log WHERE seq <= ?', lastInsertRowid - ENTRIES_KEPT);
}

export function contextOf(store: Store, request: RecallRequest): Context {
  if (occasionOf(request) === 'compact') return { since: request.now, told: [] };
  const entries = select(
    store,
    'session_id = ? AND agent_id IS ? ORDER BY seq',
    request.sessionId,
    request.agentId ?? null,
  );
  const compaction = entries.findLastIndex(({ occasion }) => occasion === 'compact');
  return {
    since: entries[compaction]?.at ?? '',
    told: entries.slice(Math.max(0, compaction)).flatMap(({ ids, occasion }) => ids.map((id) => ({ id, occasion }))),
  };
}

/** Newest first. A null project is all of them. */
export function recallLog(
  store: Store,
  { project, sessionId, limit }: { project: string | null; sessionId?: string; limit: number },
): RecallEntry[] {
  const condition = `size > 0 AND project = coalesce(?, project) AND session_id = coalesce(?, session_id)
    ORDER BY seq DESC LIMIT ?`;
  return select(store, condition, project, sessionId ?? null, limit);
}

function select(store: Store, condition: string, ...parameters: (string | number | null)[]): RecallEntry[] {
  const sql = `SELECT at, project, session_id, agent_id, occasion, size, ids FROM recall_log WHERE ${condition}`;
  return store
    .all<Omit<RecallEntry, 'ids'> & { ids: string }>(sql, ...parameters)
    .map((row) => ({ ...row, ids: JSON.parse(row.ids) }));
}
