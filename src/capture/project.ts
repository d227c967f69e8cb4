/** Which project a folder or a session belongs to. */

import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { idOf, sessionRecordId } from '../memory/ids.ts';
import type { MemoryRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { type Checkout, defaultTipOf, findCheckout, originOf, realFolder } from '../store/checkout.ts';
import { knownCheckouts, putCheckout, renameProject } from '../store/projects.ts';
import { getRecord, putRecord, retractRecord, selectBodies } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { deriveFailure } from './failure-record.ts';
import type { Memory } from './memory.ts';

type Resolver = Pick<Memory, 'store' | 'hurried'>;

/** What a hook has time for. Past either, the repository goes by its folder until a command is run in it. */
const HOOK_LIMITS = { gitMs: 200, recordsAdopted: 500 };

/** A session stays in the project where it was first seen, even once its folder has gone. */
export function projectOfSession(memory: Resolver, sessionId: string, folder: string): string {
  return getRecord(memory.store, sessionRecordId(sessionId))?.project ?? projectOfFolder(memory, folder);
}

/**
 * A repository is known by its root commit. A shallow clone cannot see that, and goes by its origin; an empty one goes
 * by its folder. Both hand their memory over as soon as the root commit is known.
 */
export function projectOfFolder(memory: Resolver, folder: string): string {
  const project = memory.hurried?.get(folder) ?? identify(memory, folder);
  memory.hurried?.set(folder, project);
  return project;
}

function identify({ store, hurried }: Resolver, folder: string): string {
  const checkout = findCheckout(folder);
  if (!checkout) return folderProject(realFolder(folder) ?? folder);

  const root = checkout.mainRoot;
  const shallow = existsSync(join(checkout.commonDir, 'shallow'));
  const { ino, birthtimeMs } = statSync(checkout.commonDir);
  const stamp = `${ino} ${birthtimeMs} ${shallow}`;
  const [known] = knownCheckouts(store, 'root', root);
  if (known?.stamp === stamp) return known.project;

  const origin = originOf(checkout);
  const remote = origin && `remote:${idOf(origin)}`;
  const project = shallow
    ? remote && (knownCheckouts(store, 'remote', remote)[0]?.project ?? remote)
    : rootCommitProject(checkout, hurried && HOOK_LIMITS.gitMs);
  if (!project) return folderProject(root);

  const formers = [folderProject(root), remote ?? project].filter((former) => former !== project);
  const sql = `SELECT 1 FROM records WHERE project = ? LIMIT 1 OFFSET ${HOOK_LIMITS.recordsAdopted}`;
  const tooLarge = hurried && formers.find((former) => store.get(sql, former));
  if (tooLarge) return tooLarge;

  store.writeIfFree(() => {
    putCheckout(store, { root, stamp, project, remote });
    for (const former of formers) adopt(store, former, project);
  });
  return project;
}

function folderProject(folder: string): string {
  return `folder:${folder.replace(/(?<=[^\\/:])[\\/]+$/, '')}`;
}

function rootCommitProject(checkout: Checkout, timeout: number | undefined): string | null {
  const walk = ['rev-list', '--max-parents=0', '--first-parent', defaultTipOf(checkout), '--'];
  const { status, stdout } = spawnSync('git', ['--no-replace-objects', '--git-dir', checkout.gitDir, ...walk], {
    encoding: 'utf8',
    timeout,
    windowsHide: true,
  });
  return status === 0 && stdout.trim() ? `git:${stdout.trim()}` : null;
}

function adopt(store: Store, former: string, project: string): void {
  const nextPage = (): Redacted<MemoryRecord>[] =>
    selectBodies<MemoryRecord>(store, 'SELECT body FROM records WHERE project = ? LIMIT 500', former);
  renameProject(store, former, project);
  for (let page = nextPage(); page.length > 0; page = nextPage()) {
    for (const record of page) {
      if (record.kind === 'observation' && record.fingerprint !== undefined) {
        retractRecord(store, record.id);
        deriveFailure(store, { project, fingerprint: record.fingerprint });
      } else {
        putRecord(store, { ...record, project });
      }
    }
  }
}
