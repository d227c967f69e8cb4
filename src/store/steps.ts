import type { Run } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import type { Step } from '../memory/steps.ts';
import { selectBodies } from './records.ts';
import type { Store } from './store.ts';

// Limits are written into the SQL, because SQLite prepares a statement anew each time that one is bound.
const PAGE = 200;

/** The steps of one agent in one session. Only they are context to one another. */
interface Thread {
  sessionId: string;
  agentId?: string;
}

/** A call happens once, while the same text can be said at several moments. */
export function keyOf({ kind, subject, moment }: Pick<Step, 'kind' | 'subject' | 'moment'>): string {
  return kind === 'prompt' || kind === 'response' ? `${subject}@${moment}` : `${kind}:${subject}`;
}

export function familiesColumn(run: Run | null | undefined): string | null {
  return run ? JSON.stringify(run.families) : null;
}

/** SQL that is true when a row's `families` column shares a family with the list bound to `parameter`. */
export function sharesFamily(parameter: string): string {
  return `EXISTS (SELECT 1 FROM json_each(${parameter}) WHERE instr(families, json_quote(value)))`;
}

function roleOf(step: Step): string {
  if (step.kind === 'prompt' || step.kind === 'response') return step.kind;
  return step.findings.length > 0 || step.run ? 'call' : 'quiet';
}

export function putStep(store: Store, project: string, step: Redacted<Step>): void {
  store.run(
    'INSERT OR REPLACE INTO steps VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
    step.sessionId,
    keyOf(step),
    project,
    step.moment,
    step.agentId ?? '',
    roleOf(step),
    step.source,
    familiesColumn(step.run),
    Number(Boolean(step.plan?.length)),
    JSON.stringify(step),
  );
}

export function deleteStep(store: Store, step: Step): void {
  store.run('DELETE FROM steps WHERE session_id = ? AND key = ?', step.sessionId, keyOf(step));
}

export function deleteSessionSteps(store: Store, sessionId: string): void {
  store.run('DELETE FROM steps WHERE session_id = ?', sessionId);
}

export function getStep(
  store: Store,
  sessionId: string,
  kind: Step['kind'],
  subject: string,
  moment: string = '',
): Redacted<Step> | undefined {
  const sql = 'SELECT body FROM steps WHERE session_id = ? AND key = ?';
  return selectBodies<Step>(store, sql, sessionId, keyOf({ kind, subject, moment }))[0];
}

/** The times that one prompt or response was said, as seen by one source. */
export function stepsOfText(
  store: Store,
  sessionId: string,
  id: string,
  source: Step['source'],
  limit: number = -1,
): Redacted<Step>[] {
  const sql = `SELECT body FROM steps WHERE session_id = ?1 AND key > ?2 || '@' AND key < ?2 || 'A' AND source = ?3
    LIMIT ${limit}`;
  return selectBodies<Step>(store, sql, sessionId, id, source);
}

/** A thread's steps from a moment on, in order, a page at a time so that the caller can write in between. */
export function* stepsFrom(store: Store, thread: Thread, moment: string): Generator<Redacted<Step>> {
  const sql = `SELECT body FROM steps WHERE session_id = ? AND (moment, key) > (?, ?) AND agent = ? AND role != 'quiet'
    ORDER BY moment, key LIMIT ${PAGE}`;
  for (let after = [moment, '']; ; ) {
    const page = selectBodies<Step>(store, sql, thread.sessionId, ...after, thread.agentId ?? '');
    yield* page;
    const last = page[PAGE - 1];
    if (!last) return;
    after = [last.moment, keyOf(last)];
  }
}

/** The last steps of a thread before a moment, oldest first: those of one role, or any that give context. */
export function stepsBefore(
  store: Store,
  thread: Thread,
  moment: string,
  limit: number,
  role: 'prompt' | 'response' | null = null,
): Redacted<Step>[] {
  const sql = `SELECT body FROM steps WHERE session_id = ? AND moment < ? AND agent = ? AND role != 'quiet'
    AND role = coalesce(?, role) ORDER BY moment DESC, key DESC LIMIT ${limit}`;
  return selectBodies<Step>(store, sql, thread.sessionId, moment, thread.agentId ?? '', role).reverse();
}

/** The last calls of a session, by any of its agents, strictly between two moments, newest first. */
export function callsBetween(
  store: Store,
  sessionId: string,
  from: string,
  to: string,
  limit: number,
): Redacted<Step>[] {
  const sql = `SELECT body FROM steps WHERE session_id = ? AND moment > ? AND moment < ? AND role = 'call'
    ORDER BY moment DESC, key DESC LIMIT ${limit}`;
  return selectBodies<Step>(store, sql, sessionId, from, to);
}

/** A project's runs in any of these families from one moment up to another, in order. */
export function* runsFrom(
  store: Store,
  project: string,
  families: string[],
  from: string,
  until: string,
): Generator<Redacted<Step>> {
  // What resolves a failure is nearly always among the first few runs after it.
  const size = 8;
  const sql = `SELECT body FROM steps WHERE project = ?1 AND moment >= ?2 AND moment < ?6 AND families IS NOT NULL
    AND ${sharesFamily('?3')} AND (moment, session_id, key) > (?2, ?4, ?5) ORDER BY moment, session_id, key LIMIT ${size}`;
  for (let [moment, sessionId, key] = [from, '', '']; ; ) {
    const page = selectBodies<Step>(store, sql, project, moment, JSON.stringify(families), sessionId, key, until);
    yield* page;
    const last = page[size - 1];
    if (!last) return;
    [moment, sessionId, key] = [last.moment, last.sessionId, keyOf(last)];
  }
}

export function planSteps(store: Store, sessionId: string): Redacted<Step>[] {
  const sql = 'SELECT body FROM steps INDEXED BY steps_that_plan WHERE session_id = ? AND plans ORDER BY moment, key';
  return selectBodies<Step>(store, sql, sessionId);
}

export function edgeStep(store: Store, sessionId: string, edge: 'first' | 'last'): Redacted<Step> | undefined {
  const order = edge === 'first' ? 'moment, key' : 'moment DESC, key DESC';
  return selectBodies<Step>(
    store,
    `SELECT body FROM steps WHERE session_id = ? ORDER BY ${order} LIMIT 1`,
    sessionId,
  )[0];
}
