/** What may leave this machine, and for whom. */

import { idOf } from '../memory/ids.ts';
import type { MemoryRecord } from '../memory/records.ts';
import type { Store } from '../store/store.ts';
import { authorOf, getItem, type Item, type LedgerLine, REACH } from '../store/sync-ledger.ts';
import type { Upload } from './server.ts';

export interface Sender {
  project: string;
  author: string;
  everything: boolean;
}

export interface Outgoing {
  /** Null when something that was sent before is being withdrawn. */
  item: Item | null;
  upload: Upload;
}

/** Null when the server need not hear of this change. */
export function outgoingFor(store: Store, sender: Sender, { key, reach }: LedgerLine): Outgoing | null {
  const blank: Upload = { key, shared: null, own: null, was_shared: reach === REACH.team, forgotten: false };
  const withdrawal = reach === REACH.nobody ? null : { item: null, upload: blank };
  const item = getItem(store, key);
  if (item?.project !== sender.project) return withdrawal;

  const author = authorOf(item);
  if ('kind' in item && item.kind === 'forgotten') {
    // A teammate's record is hidden on the user's own machines, under a key that leaves the record itself alone.
    const isOwn = author === undefined || author === sender.author;
    const upload = { ...blank, own: JSON.stringify(portable(item)), forgotten: true };
    return { item, upload: isOwn ? upload : { ...upload, key: idOf('hidden', sender.author, key), was_shared: false } };
  }
  if (author !== undefined || ('kind' in item && 'fingerprint' in item)) return null;

  const shared = isLesson(item) ? JSON.stringify(forTeam(item)) : null;
  const whole = sender.everything ? JSON.stringify(portable(item)) : null;
  if (shared === null && whole === null) return withdrawal;
  return { item, upload: { ...blank, shared, own: whole === shared ? null : whole } };
}

function isLesson(item: Item): boolean {
  if ('occurrence' in item) return !item.occurrence.content.slip;
  if (item.kind === 'response') return item.verdict === 'save';
  return item.kind === 'note' || (item.kind === 'observation' && item.type === 'decision');
}

function forTeam(item: Item): object {
  if ('occurrence' in item || item.kind !== 'response') return portable(item);
  // A signal's evidence can quote the prompt.
  const signals = item.signals.map((signal) => ({ ...signal, evidence: '' }));
  return { ...portable(item), prompt: null, prompt_id: null, signals };
}

/** Without what only makes sense here: the project's local id, which can be a path, and where files were written. */
function portable(item: Item): object {
  if ('occurrence' in item) return { fingerprint: item.fingerprint, occurrence: item.occurrence };
  const { project, file, file_digests, ...record } = item as MemoryRecord & { file?: unknown; file_digests?: unknown };
  return record;
}
