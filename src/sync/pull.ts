import { rmSync } from 'node:fs';
import { deriveFailure } from '../capture/failure-record.ts';
import type { Memory } from '../capture/memory.ts';
import { receiveRecords } from '../capture/receive.ts';
import { filesOf } from '../capture/response-file.ts';
import type { Occurrence, WholeRecord } from '../memory/records.ts';
import { deleteOccurrence, type FailureKey } from '../store/occurrences.ts';
import { isForgotten, retractRecord } from '../store/records.ts';
import { getStep } from '../store/steps.ts';
import { authorOf, dropLine, getItem, getLine, type Item, markOnServer } from '../store/sync-ledger.ts';
import { saveLink } from '../store/sync-links.ts';
import { noteWipeDue } from '../store/wipe.ts';
import type { Exchange } from './exchange.ts';
import { readEntry } from './incoming.ts';
import type { Batch, Download } from './server.ts';

/** Takes in every batch up to `head`. A page and the cursor past it are one transaction. */
export async function pull(exchange: Exchange, head: Batch): Promise<void> {
  const { memory, server, link, onProgress } = exchange;
  const from = link.cursor;
  link.stamp = head.stamp;
  for await (const page of server.pages(link.shared_project, from, head.number)) {
    memory.store.write(() => {
      takeIn(exchange, page);
      // The last batch may go on in the next page.
      link.cursor = (page.at(-1)?.batch ?? from + 1) - 1;
      saveLink(memory.store, link);
    });
    onProgress('Receiving', link.cursor - from, head.number - from);
  }
  link.cursor = head.number;
  saveLink(memory.store, link);
}

function takeIn(exchange: Exchange, page: Download[]): void {
  const { memory, link, report } = exchange;
  const records = new Map<string, WholeRecord>();
  const thinned = new Map<string, FailureKey>();
  const remove = (item: Item): void => {
    removeItem(memory, item);
    if ('occurrence' in item) thinned.set(item.fingerprint, item);
  };
  let erased = 0;

  for (const download of page) {
    const isOwn = download.author === link.author;
    const json = (isOwn ? download.own : null) ?? download.shared;
    const record = json === null ? null : readOrCount(exchange, json, download, isOwn);
    if (record === undefined) continue;
    if (record?.kind === 'forgotten') {
      if (!isForgotten(memory.store, record.id)) records.set(record.id, record);
      continue;
    }
    const held = getItem(memory.store, download.key);
    if (!mayChange(exchange, held, download)) continue;
    if (record === null) {
      if (held) remove(held);
      dropLine(memory.store, link, download.key);
      erased += held ? 1 : 0;
      continue;
    }
    // The owner's version stands, also where it says less than the one held here.
    if (held && 'occurrence' in held) remove(held);
    if (held && quotesLess(record, held)) noteWipeDue(memory.store);
    // If the record is not kept, because of something forgotten here, the push that follows withdraws it.
    if (isOwn) markOnServer(memory.store, link, download.key, download.shared, 1);
    collect(records, record);
    report.received++;
    report.authors[download.author] = (report.authors[download.author] ?? 0) + 1;
  }

  erased += receiveRecords(memory, [...records.values()]);
  for (const failure of thinned.values()) deriveFailure(memory.store, failure);
  report.erased += erased;
  if (erased > 0) noteWipeDue(memory.store);
}

function readOrCount(
  { link, report }: Exchange,
  json: string,
  download: Download,
  isOwn: boolean,
): WholeRecord | undefined {
  try {
    return readEntry(json, download, link.project, isOwn);
  } catch {
    report.invalid++;
    return undefined;
  }
}

/** Only its owner changes a record, and what this machine saw for itself is never replaced by a copy. */
function mayChange({ memory: { store }, link }: Exchange, held: Item | undefined, download: Download): boolean {
  const { key, role } = download;
  if (!held) {
    const [sessionId = '', callId] = key.split('\t');
    if (callId !== undefined && getStep(store, sessionId, 'call', callId)) return false;
    // It was deleted here, and the server has yet to be told.
    return !(download.author === link.author && getLine(store, link, key)?.changes);
  }
  if (held.project !== link.project) return false;
  if ('kind' in held && (held.kind === 'forgotten' || 'fingerprint' in held)) return false;
  const author = authorOf(held);
  return author === role || Boolean(author?.startsWith(`${role} (`));
}

/** Leaves no tombstone: the server's word keeps it away, and a tombstone would reach other records too. */
function removeItem(memory: Memory, item: Item): void {
  if ('occurrence' in item) {
    deleteOccurrence(memory.store, item.occurrence);
    return;
  }
  for (const { path, edited } of item.kind === 'response' ? filesOf(memory, item) : []) {
    if (!edited) rmSync(path, { force: true });
  }
  retractRecord(memory.store, item.id);
}

/** Its owner has forgotten a prompt or an edit that it used to quote. */
function quotesLess(record: WholeRecord, held: Item): boolean {
  const changes = (occurrence?: Occurrence): number =>
    (occurrence?.attempts.length ?? 0) + (occurrence?.fix?.changes.length ?? 0);
  if ('occurrence' in held)
    return record.kind === 'observation' && changes(record.occurrences?.[0]) < changes(held.occurrence);
  return held.kind === 'response' && record.kind === 'response' && held.title !== record.title;
}

/** A failure's occurrences go in together, so that its record is derived once. */
function collect(records: Map<string, WholeRecord>, record: WholeRecord): void {
  const occurrences = record.kind === 'observation' ? record.occurrences : undefined;
  const key = `${occurrences ? 'failure' : 'record'} ${record.id}`;
  const earlier = records.get(key);
  if (occurrences && earlier?.kind === 'observation') earlier.occurrences?.push(...occurrences);
  else records.set(key, record);
}
