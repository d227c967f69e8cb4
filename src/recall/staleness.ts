/** Whether the code has moved on since a memory was made. The file system answers first, and git only where it must. */

import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lastActive } from '../memory/records.ts';
import { findCheckout, headOf, realFolder } from '../store/checkout.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { changedAmong, gitIn, referencesApart, type Suspect, unmergedAmong } from './git.ts';

export interface Staleness {
  changed: string[];
  gone: string[];
  /** Its branch, if that is not merged into what is checked out. */
  unmerged: string | null;
}

const MOST_FILES = 8;
/** A call's own write can land a little after the time that is recorded for it. */
const SLACK_MS = 2000;

const NAMED_FILE =
  /(?<![\w./:~@-])(?:\.\/)?((?:[\w.@-]{1,60}\/){0,12}[\w-]{1,60}(?:\.[a-z][a-z\d]{0,7}){1,3})(?![\w/(-])/g;

/** By id, for those records that are stale in some way. `branch` is the one checked out in `root`. */
export function stalenessOf(
  store: Store,
  records: readonly Searchable[],
  root: string | null,
  branch: string | null,
): Map<string, Staleness> {
  const stale = new Map<string, Staleness>();
  if (root === null || records.length === 0 || realFolder(root) === null) return stale;
  const suspects = records.map((record) => suspectsOf(store, record, root));
  const branches = records.map((record) => ('branch' in record && record.branch !== branch && record.branch) || '');
  const checkout = findCheckout(root);
  const others = checkout ? [...new Set(branches)].flatMap((name) => referencesApart(checkout, name)) : [];
  const doubtful = suspects.flat().filter(({ missing, named }) => named || !missing);

  const git = checkout && (doubtful.length > 0 || others.length > 0) ? gitIn(root) : null;
  const changed = git ? changedAmong(git, doubtful) : doubtful.filter(({ missing }) => !missing);
  const unmerged = git ? unmergedAmong(git, others) : [];

  records.forEach(({ id }, index) => {
    const files = (suspects[index] ?? []).filter((file) => !doubtful.includes(file) || changed.includes(file));
    const staleness = {
      changed: files.flatMap(({ path, missing }) => (missing ? [] : path)),
      gone: files.flatMap(({ path, missing }) => (missing ? path : [])),
      unmerged: unmerged.find((name) => name === branches[index]) ?? null,
    };
    if (files.length > 0 || staleness.unmerged) stale.set(id, staleness);
  });
  return stale;
}

/** The part of staleness that needs no git, for a list that has to be quick. */
export function deletedFilesOf(record: Searchable, root: string): string[] {
  return record.kind === 'observation' ? pathsOf(record).filter((path) => modifiedAt(join(root, path)) === null) : [];
}

function suspectsOf(store: Store, record: Searchable, root: string): Suspect[] {
  const paths = pathsOf(record);
  if (paths.length === 0) return [];
  const since = Date.parse(learnedAt(store, record)) + SLACK_MS;
  const named = record.kind !== 'observation';
  return paths.flatMap((path) => {
    const modified = modifiedAt(join(root, path));
    const missing = modified === null;
    const isSuspect = missing ? !named || mayHaveGone(root, path, since) : modified > since;
    return isSuspect ? { path, missing, named, since } : [];
  });
}

/** Deleting a file changes its folder. A bare name that is not at the top is likely deeper down, or no file at all. */
function mayHaveGone(root: string, path: string, since: number): boolean {
  if (!path.includes('/')) return false;
  let modified: number | null = null;
  for (let folder = path; modified === null && folder !== '.'; modified = modifiedAt(join(root, folder))) {
    folder = dirname(folder);
  }
  return (modified ?? 0) > since;
}

/** Only those inside the project. */
function pathsOf(record: Searchable): string[] {
  const isOutside = /^(?:[/~\\]|[a-z]:)|(?:^|[\\/])\.\.(?:[\\/]|$)/i;
  return [...new Set(filesOf(record))].filter((path) => !isOutside.test(path)).slice(0, MOST_FILES);
}

function filesOf(record: Searchable): string[] {
  if (record.kind === 'response' || record.kind === 'note') {
    return Array.from(record.text.slice(0, 6000).matchAll(NAMED_FILE), ([, path]) => path as string);
  }
  if (record.kind !== 'observation') return [];
  // An error names files relative to wherever the command ran, so of a failure only its fix's files are certain.
  return record.type === 'failed_attempt' ? (record.fix?.changes.flatMap(({ files }) => files) ?? []) : record.files;
}

/** When what it says was learned: a fix is younger than its failure's first occurrence, and older than the last. */
export function learnedAt(store: Store, record: Searchable): string {
  if (record.kind !== 'observation' || !record.fix) return record.created_at;
  const sql = `SELECT substr(body ->> '$.resolved', 1, 24) AS at FROM occurrences
    WHERE project = ? AND fingerprint = ? AND fixed ORDER BY moment DESC LIMIT 1`;
  return store.get<{ at: string | null }>(sql, record.project, record.fingerprint ?? '')?.at ?? lastActive(record);
}

function modifiedAt(path: string): number | null {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? null;
  } catch {
    // Whatever stands in the way, it cannot be said to have changed or gone.
    return 0;
  }
}

/** What memories are compared with, for someone working in `folder`. */
export function workingTreeOf(folder: string): { root: string; branch: string | null } {
  const checkout = findCheckout(folder);
  return checkout ? { root: checkout.root, branch: headOf(checkout).branch } : { root: folder, branch: null };
}
