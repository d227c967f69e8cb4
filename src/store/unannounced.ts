/** Responses that are due a file, or have one that their session has not yet been told of. */

import type { Store } from './store.ts';

export function queueResponse(store: Store, id: string, sessionId: string, at: string): void {
  store.run('INSERT OR IGNORE INTO unannounced VALUES (?, ?, ?)', id, sessionId, at);
}

export function queuedResponses(store: Store): { id: string; sessionId: string; queuedAt: string }[] {
  return store.all('SELECT id, session_id AS sessionId, queued_at AS queuedAt FROM unannounced ORDER BY queued_at');
}

export function dequeueResponse(store: Store, id: string): void {
  store.run('DELETE FROM unannounced WHERE id = ?', id);
}
