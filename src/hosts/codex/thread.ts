import * as v from 'valibot';
import type { ReaderState } from '../host.ts';
import { field, maybe, maybeText, shape, textField } from '../shape.ts';

const threadShape = shape(() =>
  v.object({
    threadId: v.string(),
    /** `host` is a thread of Codex's own, such as the one that vets commands. */
    role: v.picklist(['main', 'subagent', 'host']),
    /** Whether finished calls are recorded as items. */
    format: v.picklist(['items', 'plain']),
    /** A fork's file begins with copies of its parent's turns, and is `copying` until they are past. */
    history: v.picklist(['own', 'forked', 'copying']),
  }),
);

const sessionMeta = shape(() =>
  v.object({
    id: v.string(),
    cwd: v.string(),
    session_id: maybeText(),
    parent_thread_id: maybeText(),
    forked_from_id: maybeText(),
    history_mode: maybeText(),
    git: maybe(v.object({ branch: maybeText() })),
  }),
);

/** What a file's first row says of the thread that it records. */
export type Thread = ReturnType<typeof threadShape.parse>;

export function storedThread(state: ReaderState | null): Thread | undefined {
  return threadShape.match(state);
}

export function readSessionMeta(payload: unknown): { thread: Thread; sessionId: string; cwd: string; branch?: string } {
  const { id, cwd, git, ...meta } = sessionMeta.parse(payload);
  const job = field(field(payload, 'source'), 'subagent');
  const spawn = field(job, 'thread_spawn');
  const role = job === undefined ? 'main' : spawn || job === 'review' ? 'subagent' : 'host';
  const parent = role === 'main' ? undefined : (meta.parent_thread_id ?? textField(spawn, 'parent_thread_id'));
  const format = meta.history_mode === 'paginated' ? 'items' : 'plain';
  const thread: Thread = { threadId: id, role, format, history: meta.forked_from_id ? 'forked' : 'own' };
  return { thread, sessionId: meta.session_id ?? parent ?? id, cwd, branch: git?.branch };
}

/** Ids of turns and threads begin with their time, so a copied turn's sorts before its thread's. */
export function startTurn(thread: Thread, turnId: string | undefined): void {
  if (thread.history !== 'own') thread.history = turnId && turnId < thread.threadId ? 'copying' : 'own';
}
