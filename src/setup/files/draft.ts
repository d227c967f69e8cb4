import { isUtf8 } from 'node:buffer';
import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { hasCode, messageOf, UserError } from '../../memory/errors.ts';
import { LIMITS } from '../../memory/limits.ts';

interface Revision {
  /** Null stands for no file. */
  before: Buffer | null;
  after: Buffer | null;
  /** For a new file. One that exists keeps its own. */
  mode: number;
}

/** Changes to several files, held in memory until all are known to be possible. */
export class Draft {
  readonly #revisions = new Map<string, Revision>();

  /** A file's text as drafted so far, with its byte order mark. Null if there is none. */
  read(path: string): string | null {
    const bytes = this.#revisionOf(path).after;
    if (bytes && !isUtf8(bytes)) throw new UserError(`${path} is not UTF-8 text.`, 'Save it as UTF-8, then try again.');
    return bytes?.toString() ?? null;
  }

  write(path: string, content: string | Buffer, mode: number = 0o600): void {
    Object.assign(this.#revisionOf(path), { after: Buffer.from(content), mode });
  }

  remove(path: string): void {
    this.#revisionOf(path).after = null;
  }

  changedPaths(): string[] {
    return [...this.#revisions].filter(([, { before, after }]) => !sameBytes(before, after)).map(([path]) => path);
  }

  /** Writes every new version beside its file, and only then moves them into place, in the order first touched. */
  commit(): void {
    const changes = this.changedPaths().map((path) => {
      const target = explaining('write', path, () => targetOf(path));
      return { path, target, staged: `${target}.jotkeep-${process.pid}`, ...this.#revisionOf(path) };
    });
    try {
      for (const change of changes) explaining('write', change.path, () => stage(change));
      // A running host rewrites its settings whenever it likes.
      const overtaken = changes.find(({ path, before }) => !sameBytes(before, readBytes(path)));
      if (overtaken) throw new UserError(`Another program changed ${overtaken.path} meanwhile.`, 'Try again.');
      for (const { path, target, staged, after } of changes) {
        explaining('write', path, () => (after ? fs.renameSync(staged, target) : fs.rmSync(path)));
      }
    } finally {
      for (const { staged } of changes) if (fs.existsSync(staged)) fs.rmSync(staged);
    }
  }

  #revisionOf(path: string): Revision {
    const known = this.#revisions.get(path);
    if (known) return known;
    const before = readBytes(path);
    const revision = { before, after: before, mode: 0o600 };
    this.#revisions.set(path, revision);
    return revision;
  }
}

function sameBytes(one: Buffer | null, other: Buffer | null): boolean {
  return one && other ? one.equals(other) : one === other;
}

function readBytes(path: string): Buffer | null {
  const found = explaining('read', path, () => fs.statSync(path, { throwIfNoEntry: false }));
  if (!found) return null;
  if (!found.isFile()) throw new UserError(`${path} is not a file.`, 'Move it aside, then try again.');
  // Not the limit for settings: Claude Code keeps history in the file that lists its servers.
  if (found.size > LIMITS.rowBytes) {
    throw new UserError(`${path} is larger than ${LIMITS.rowBytes} bytes.`, 'Trim it, then try again.');
  }
  return explaining('read', path, () => fs.readFileSync(path));
}

/** Where a path's links lead, even if nothing is there yet. */
function targetOf(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  return targetOf(resolve(fs.realpathSync(dirname(path)), fs.readlinkSync(path)));
}

function stage({ target, staged, before, after, mode }: Revision & { target: string; staged: string }): void {
  if (!after) return;
  // Renaming would replace even a file that the user has made read-only.
  if (before) fs.accessSync(target, fs.constants.W_OK);
  fs.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  fs.writeFileSync(staged, after, { mode, flush: true });
  if (!before) return;
  const old = fs.statSync(target);
  if (process.getuid?.() === 0) fs.chownSync(staged, old.uid, old.gid);
  fs.chmodSync(staged, old.mode);
}

function explaining<Result>(verb: 'read' | 'write', path: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (error) {
    const remedy = hasCode(error, 'ENOSPC', 'EDQUOT') ? 'Free some disk space' : 'Check that path and its permissions';
    throw new UserError(`Could not ${verb} ${path} (${messageOf(error)}).`, `${remedy}, then try again.`, {
      cause: error,
    });
  }
}
