import type { Memory } from '../capture/memory.ts';
import { UserError } from '../memory/errors.ts';
import { idOf } from '../memory/ids.ts';
import { formerIdsOf, knownCheckouts } from '../store/projects.ts';
import { markAllChanged } from '../store/sync-ledger.ts';
import { getLink, type Link, startLink } from '../store/sync-links.ts';
import { withSyncLock } from '../store/sync-lock.ts';
import { wipeIfDue } from '../store/wipe.ts';
import type { Address } from './address.ts';
import type { Exchange, OnProgress, SyncReport } from './exchange.ts';
import { pull } from './pull.ts';
import { push } from './push.ts';
import { type Batch, type Server, withServer } from './server.ts';

/** Receives first, so that nothing is sent that another of the user's machines has had forgotten. */
export function syncProject(
  memory: Memory,
  project: string,
  address: Address,
  onProgress: OnProgress = () => undefined,
): Promise<SyncReport> {
  const { store, settings } = memory;
  if (!/^\P{Cc}{0,100}$/u.test(settings.sync.author ?? '')) {
    throw new UserError('sync.author is not valid.', 'Set it to one line of at most 100 characters.');
  }
  return withSyncLock(store.home, () =>
    withServer(address, async (server) => {
      const { link, head } = await openLink(memory, server, project, address.name);
      const counts = { sent: 0, erasures_sent: 0, received: 0, authors: Object.create(null), erased: 0, invalid: 0 };
      const report: SyncReport = { server: address.name, author: link.author, ...counts };
      const exchange = { memory, server, link, report, onProgress };
      if (head && head.number > link.cursor) await pull(exchange, head);
      await push(exchange);
      await withdrawUnderFormerIds(exchange, address.name);
      wipeIfDue(store);
      return report;
    }),
  );
}

/** What was sent before the project had a root commit lies under another name, where no later erasure would reach. */
async function withdrawUnderFormerIds(exchange: Exchange, serverName: string): Promise<void> {
  const { store } = exchange.memory;
  for (const former of formerIdsOf(store, exchange.link.project)) {
    const link = getLink(store, former, serverName);
    // A shallow clone has sent under the project's real name all along.
    if (!link || link.shared_project === exchange.link.shared_project) continue;
    store.write(() => markAllChanged(store, link));
    await push({ ...exchange, link, report: { ...exchange.report } });
  }
}

/** The link starts over when it is new, when its terms have changed, and when the server has lost what it once had. */
async function openLink(
  { store, settings }: Memory,
  server: Server,
  project: string,
  name: string,
): Promise<{ link: Link; head: Batch | null }> {
  const known = getLink(store, project, name);
  const shared_project = known?.shared_project ?? (await sharedProjectOf(server, project));
  const { role, head, knowsStamp } = await server.standing(shared_project, known?.stamp ?? null);
  const author = settings.sync.author === null ? role : `${role} (${settings.sync.author})`;
  const everything = Number(settings.sync.everything);
  if (known?.author === author && known.everything === everything && (knowsStamp || known.stamp === null)) {
    return { link: known, head };
  }

  for (const { remote } of knownCheckouts(store, 'project', project)) {
    if (remote && project.startsWith('git:')) await server.noteRemote(remote, shared_project);
  }
  return store.write(() => {
    const link = startLink(store, { project, server: name, author, shared_project, everything });
    markAllChanged(store, link);
    return { link, head };
  });
}

async function sharedProjectOf(server: Server, project: string): Promise<string> {
  if (project.startsWith('git:')) return project;
  if (project.startsWith('folder:')) return `folder:${idOf(project)}`;
  const shared = await server.projectOfRemote(project);
  if (shared) return shared;
  throw new UserError(
    'This is a shallow clone, and no full clone of its origin has been synced to say which project it is.',
    'Run `git fetch --unshallow`, or sync a full clone first.',
  );
}
