/** Writes a record's row of the index, and its session's totals. */

import type { MemoryRecord } from '../memory/records.ts';
import {
  branchTerm,
  COUNTS,
  firstRowIdOf,
  LENGTHS,
  lengthClassOf,
  rowIdOf,
  SHELVES,
  tailsOf,
} from './search-layout.ts';
import { countTerms } from './search-terms.ts';
import { CATEGORIES, categoryOf, isLesson, type Searchable, searchTextOf } from './search-text.ts';
import type { Store } from './store.ts';

/** All that the index knows of a record. */
interface Entry {
  project: string;
  sessionId: string;
  at: string;
  branch: string | null;
  category: number;
  lesson: boolean;
  text: string;
}

/** The numbers that stand for where a record is. */
interface Place {
  project: number;
  session: number;
}

/** Call it just before the commit, for records in the order of their seqs, after all that the index has. */
export function addRow(store: Store, seq: number, record: MemoryRecord): void {
  const entry = entryOf(record);
  if (entry) insert(store, seq, entry, tally(store, entry, 1));
}

/** For a seq that the index has come to. Null stands for no record. */
export function changeRow(store: Store, seq: number, record: MemoryRecord | null, previous: MemoryRecord | null): void {
  const [entry, former] = [record && entryOf(record), previous && entryOf(previous)];
  if (!entry || !former || !isSame(entry, former)) replace(store, seq, former, entry);
  else if (entry.at !== former.at) tally(store, entry, 0);
}

export function projectNumberOf(store: Store, project: string): number | undefined {
  return store.get<{ number: number }>('SELECT number FROM search_projects WHERE project = ?', project)?.number;
}

function entryOf(record: MemoryRecord): Entry | null {
  if (record.kind === 'forgotten') return null;
  return {
    project: record.project,
    sessionId: record.session_id,
    at: record.created_at,
    branch: 'branch' in record ? record.branch : null,
    category: CATEGORIES.indexOf(categoryOf(record)),
    lesson: isLesson(record),
    text: wholeText(record),
  };
}

function wholeText(record: Searchable): string {
  const { heading, body } = searchTextOf(record);
  return heading ? `${heading}\n${body}` : body;
}

/** The time is left out, because only the session's totals hold it. */
function isSame(a: Entry, b: Entry): boolean {
  return (['project', 'sessionId', 'branch', 'category', 'lesson', 'text'] as const).every(
    (field) => a[field] === b[field],
  );
}

function replace(store: Store, seq: number, former: Entry | null, entry: Entry | null): void {
  if (former) tally(store, former, -1);
  const place = entry && tally(store, entry, 1);
  // FTS5 starts a new segment whenever a row id goes down, so each record is written once, last, and in order.
  store.beforeCommit(seq, () => {
    // Also for a new record: its seq may be that of one retracted in this transaction, whose removal this replaces.
    remove(store, seq);
    if (place) insert(store, seq, entry, place);
  });
}

function insert(store: Store, seq: number, entry: Entry, { project, session }: Place): void {
  const rowId = rowIdOf(seq, session, entry.category, lengthClassOf(entry.text.length));
  store.run('INSERT INTO search_index (rowid, tokens) VALUES (?, ?)', rowId, tokensFor(entry, project));
}

function tokensFor({ text, lesson, branch }: Entry, project: number): string {
  const tails = tailsOf(project, lesson ? SHELVES.lessons : SHELVES.rest).map((tail) => `${tail} `);
  let tokens = branch ? branchTerm(branch) + tails[0] : '';
  for (const [term, count] of countTerms(text)) {
    tokens += term + tails[count === 1 ? 0 : COUNTS.findLastIndex((least) => count >= least)];
  }
  return tokens;
}

function remove(store: Store, seq: number): void {
  const rows = 'FROM search_index WHERE rowid >= ? AND rowid < ?';
  const bounds = [firstRowIdOf(seq), firstRowIdOf(seq + 1)];
  // A DELETE makes FTS5 write out what it has gathered even when there is nothing to delete.
  if (store.get(`SELECT 1 ${rows}`, ...bounds)) store.run(`DELETE ${rows}`, ...bounds);
}

/** Counts a record into or out of its session's totals. */
function tally(store: Store, entry: Entry, sign: 1 | 0 | -1): Place {
  const project =
    projectNumberOf(store, entry.project) ??
    store.run('INSERT INTO search_projects (project) VALUES (?)', entry.project).lastInsertRowid;
  const place = [project, entry.sessionId];
  const session =
    store.get<{ number: number }>('SELECT number FROM search_sessions WHERE project = ? AND session_id = ?', ...place)
      ?.number ??
    store.run(
      'INSERT INTO search_sessions (project, session_id, began, ended) VALUES (?, ?, ?3, ?3)',
      ...place,
      entry.at,
    ).lastInsertRowid;
  store.run(
    `UPDATE search_sessions SET records = records + ?1, length = length + ?1 * ?2,
       lessons = lessons + ?1 * ?3, lessons_length = lessons_length + ?1 * ?2 * ?3,
       began = min(began, ?4), ended = max(ended, ?4) WHERE number = ?5`,
    sign,
    LENGTHS[lengthClassOf(entry.text.length)] ?? 0,
    Number(entry.lesson),
    entry.at,
    session,
  );
  return { project, session };
}
