import type { Memory } from '../capture/memory.ts';
import { changedLines, everyKey, getLine, type LedgerLine, REACH } from '../store/sync-ledger.ts';
import { getLink } from '../store/sync-links.ts';
import { configuredUrl, readAddress } from './address.ts';
import { type Outgoing, outgoingFor } from './outgoing.ts';

/** What the next sync would send. It connects to nothing and changes nothing. */
export function* previewSync(memory: Memory, project: string): Generator<Outgoing> {
  const { store, settings } = memory;
  const link = configuredUrl(memory) === null ? undefined : getLink(store, project, readAddress(memory).name);
  const sender = { project, author: link?.author ?? '', everything: settings.sync.everything };
  const lineOf = (key: string): LedgerLine =>
    (link && getLine(store, link, key)) ?? { key, changes: 1, reach: REACH.nobody };
  const changed = link ? Array.from(changedLines(store, link), ({ key }) => key) : [];
  const all = link?.everything === Number(sender.everything) ? [] : everyKey(store, project);
  for (const key of new Set([...changed, ...all])) {
    const outgoing = outgoingFor(store, sender, lineOf(key));
    if (outgoing) yield outgoing;
  }
}
