/** What has replaced a memory: a note that says so, or a later decision on the same subject. */

import type { NoteRecord, ObservationRecord } from '../memory/records.ts';
import { selectBodies } from '../store/records.ts';
import { Shelf } from '../store/search-shelf.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { type QueryWord, wordsOf } from './query.ts';
import { rank, rarestOf } from './rank.ts';
import { recordsOf } from './shortlist.ts';

/** Finding a decision's successor is a search of its own, so it is done for the first few only. */
const DECISIONS_CHECKED = 4;
const RIVALS_READ = 6;
const LEAST_OVERLAP = 0.6;
const LONGEST_CHAIN = 8;

/** Words that any decision may have. */
const DECIDING =
  /^(?:replac|revert|drop|longer$|opt(?:ed|ion)|prefer|recommend|switch|select|approach|approv|adopt|stay|stick)/;

export function isDecision(record: Searchable): record is ObservationRecord & { type: 'decision' } {
  return record.kind === 'observation' && record.type === 'decision';
}

/** What follows one of these is what was turned down. */
const TURNED_DOWN =
  /\b(?:instead of|rather than|away from|switch\w* from|mov\w+ from|replac\w+|drop\w*|revert\w*|no longer use|stop using)\b(.*?)(?=\b(?:to|with|for|in|and)\b|[,;]|$)/i;

function subjectIn(text: string): QueryWord[] {
  return wordsOf(text).filter(({ word, everyday, role }) => !everyday && role !== 'part' && !DECIDING.test(word));
}

function termsIn(text: string): string[] {
  return subjectIn(text).map(({ terms }) => terms.toSorted()[0] ?? '');
}

/** Two findings of one response or call are made together, and one made again in the same words reverses nothing. */
export function replaces(newer: ObservationRecord, older: ObservationRecord): boolean {
  if (newer.created_at <= older.created_at || newer.title === older.title) return false;
  if (newer.choice === older.choice && newer.rule !== 'answered-question') return false;
  const [ours, theirs] = [termsIn(newer.title), termsIn(older.title)];
  const shared = ours.filter((term) => theirs.includes(term)).length;
  if (shared === 0) return false;
  if (newer.rule === 'answered-question' && newer.evidence === older.evidence) return true;

  // "Use A instead of B" undoes "Use B", unless each is plainly for something of its own.
  const turnedDown = termsIn(TURNED_DOWN.exec(newer.title)?.[1] ?? '');
  const undoes = termsIn(older.title.replace(TURNED_DOWN, '')).some((term) => turnedDown.includes(term));
  if (undoes && (shared > 1 || ours.length <= 2 || theirs.length === 1)) return true;
  return shared > 1 && 2 * shared >= LEAST_OVERLAP * (ours.length + theirs.length);
}

export function noteSuperseding(store: Store, { id, project }: Searchable): NoteRecord | undefined {
  const sql = `SELECT body FROM records WHERE project = ? AND kind = 'note' AND body ->> '$.supersedes' = ?
    ORDER BY created_at DESC LIMIT 1`;
  return selectBodies<NoteRecord>(store, sql, project, id)[0];
}

function laterDecision(store: Store, decision: ObservationRecord): Searchable | undefined {
  const sql = `SELECT 1 FROM records WHERE project = ? AND kind = 'observation' AND type = 'decision' AND created_at > ?`;
  if (!store.get(sql, decision.project, decision.created_at)) return undefined;
  const shelf = new Shelf(store, decision.project, 'lessons');
  const rivals = recordsOf(
    store,
    rank(shelf, rarestOf(subjectIn(decision.title), shelf), { categories: ['decision'] }),
    RIVALS_READ,
  );
  const later = rivals.filter((rival) => isDecision(rival) && replaces(rival, decision));
  return later.sort((a, b) => Date.parse(b.created_at) - Date.parse(a.created_at))[0];
}

/** What stands in a memory's place now, if anything does. */
export function successorOf(store: Store, record: Searchable, checksDecisions: boolean = true): Searchable | undefined {
  let newest =
    noteSuperseding(store, record) ??
    (checksDecisions && isDecision(record) ? laterDecision(store, record) : undefined);
  for (let step = 0; newest && step < LONGEST_CHAIN; step++) {
    const next = noteSuperseding(store, newest);
    if (!next) break;
    newest = next;
  }
  return newest;
}

/** Marks what has been replaced, and puts its successor just before it, whether or not that was among them. */
export function newerFirst<Item extends { record: Searchable }>(
  store: Store,
  items: Item[],
  admits: (record: Searchable) => boolean,
): (Partial<Item> & { record: Searchable; supersededBy?: string })[] {
  const checked = items.filter(({ record }) => isDecision(record)).slice(0, DECISIONS_CHECKED);
  const ordered = new Map<string, Partial<Item> & { record: Searchable; supersededBy?: string }>();
  for (const item of items) {
    const successor = successorOf(store, item.record, checked.includes(item));
    if (successor && admits(successor) && !ordered.has(successor.id)) {
      const listed = items.find(({ record }) => record.id === successor.id);
      ordered.set(successor.id, listed ?? ({ record: successor } as Item));
    }
    ordered.set(item.record.id, { ...item, supersededBy: successor?.id });
  }
  return [...ordered.values()];
}
