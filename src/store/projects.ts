import { win32 } from 'node:path';
import type { SessionRecord } from '../memory/records.ts';
import { listRecords, projectIds } from './browse.ts';
import type { Store } from './store.ts';

/** Which project a repository on this machine is. `stamp` changes when another repository takes its place. */
interface KnownCheckout {
  root: string;
  stamp: string;
  project: string;
  /** A hash of its origin's address, which matches a shallow clone with a full one. */
  remote: string | null;
}

export interface ProjectListing {
  id: string;
  name: string;
  folder: string | null;
  /** When its newest session was last active. */
  active_at: string | null;
}

export function knownCheckouts(store: Store, column: 'root' | 'project' | 'remote', value: string): KnownCheckout[] {
  return store.all<KnownCheckout>(`SELECT * FROM checkouts WHERE ${column} = ? ORDER BY root`, value);
}

export function putCheckout(store: Store, { root, stamp, project, remote }: KnownCheckout): void {
  store.run('INSERT OR REPLACE INTO checkouts VALUES (?, ?, ?, ?)', root, stamp, project, remote);
}

/** The ids that a project had before its root commit was known. */
export function formerIdsOf(store: Store, project: string): string[] {
  const rows = store.all<{ former: string }>('SELECT former FROM former_projects WHERE project = ?', project);
  return rows.map(({ former }) => former);
}

/** Moves the working state of one project to another. Its records are the caller's to move. */
export function renameProject(store: Store, former: string, project: string): void {
  for (const table of ['steps', 'occurrences', 'checkouts', 'former_projects', 'recall_log']) {
    store.run(`UPDATE OR REPLACE ${table} SET project = ? WHERE project = ?`, project, former);
  }
  store.run('INSERT OR IGNORE INTO former_projects VALUES (?, ?)', project, former);
}

export function describeProject(store: Store, id: string): ProjectListing {
  const [session] = listRecords(store, { project: id, kinds: ['session'], limit: 1 }) as SessionRecord[];
  const folder =
    knownCheckouts(store, 'project', id)[0]?.root ?? id.match(/^folder:(.*)$/s)?.[1] ?? session?.folder ?? null;
  // The Windows rules split at either kind of slash.
  return { id, name: win32.basename(folder ?? '') || id, folder, active_at: session?.updated_at ?? null };
}

/** Projects with anything to show, the most recently active first. */
export function listProjects(store: Store): ProjectListing[] {
  const sql = `SELECT 1 FROM records WHERE project = ? AND kind > 'forgotten'`;
  return projectIds(store)
    .filter((id) => store.get(sql, id))
    .map((id) => describeProject(store, id))
    .sort((a, b) => ((a.active_at ?? '') < (b.active_at ?? '') ? 1 : -1));
}
