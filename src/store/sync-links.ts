import type { Store } from './store.ts';

/** A project's tie to one server. It exists only once the user has synced the project there by name. */
export interface Link {
  id: number;
  project: string;
  /** The address, without its password. */
  server: string;
  author: string;
  /** What the server knows the project as. */
  shared_project: string;
  /** 1 when the ledger was last filled with `sync.everything` on. */
  everything: number;
  /** Every batch up to this number has been taken in. */
  cursor: number;
  /** Of the newest batch known to be on the server. A server without it has been restored or replaced. */
  stamp: string | null;
}

export function getLink(store: Store, project: string, server: string): Link | undefined {
  return store.get<Link>('SELECT * FROM sync_links WHERE project = ? AND server = ?', project, server);
}

/** Makes the link, or takes it back to the first batch. */
export function startLink(store: Store, link: Omit<Link, 'id' | 'cursor' | 'stamp'>): Link {
  const sql = `INSERT INTO sync_links (project, server, author, shared_project, everything) VALUES (?1, ?2, ?3, ?4, ?5)
    ON CONFLICT DO UPDATE SET author = ?3, shared_project = ?4, everything = ?5, cursor = 0, stamp = NULL RETURNING *`;
  return store.get<Link>(sql, link.project, link.server, link.author, link.shared_project, link.everything) as Link;
}

/** Stores the link's progress. */
export function saveLink(store: Store, { id, cursor, stamp }: Link): void {
  store.run('UPDATE sync_links SET cursor = ?, stamp = ? WHERE id = ?', cursor, stamp, id);
}
