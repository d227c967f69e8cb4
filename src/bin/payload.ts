import { fstatSync, readSync } from 'node:fs';
import { hasCode } from '../memory/errors.ts';
import { LIMITS } from '../memory/limits.ts';
import { sleep } from '../memory/time.ts';

const BLOCK_BYTES = 64 * 1024;
const POLL_MS = 0.5;
/** How long to wait for a host that has sent nothing, that seems to have sent it all, and that has sent a part. */
const PATIENCE_MS = { silent: 350, finished: 150, begun: 2000 };

/** Standard input, even from a host that never closes it. Null if it is past the size limit. */
export function readPayload(): string | null {
  stopBlocking();
  const chunks: Buffer[] = [];
  let size = 0;
  for (let heardAt = Date.now(); size <= LIMITS.rowBytes; ) {
    const chunk = readSome();
    if (chunk?.length) {
      chunks.push(chunk);
      size += chunk.length;
      heardAt = Date.now();
    } else if (chunk || Date.now() - heardAt > patienceAfter(chunks.at(-1))) {
      return new TextDecoder().decode(Buffer.concat(chunks));
    } else {
      sleep(POLL_MS);
    }
  }
  return null;
}

function patienceAfter(last: Buffer | undefined): number {
  if (!last) return PATIENCE_MS.silent;
  return last.subarray(-8).toString().trimEnd().endsWith('}') ? PATIENCE_MS.finished : PATIENCE_MS.begun;
}

/** Empty at the end of the input, and null while there is nothing to read yet. */
function readSome(): Buffer | null {
  const block = Buffer.allocUnsafe(BLOCK_BYTES);
  try {
    return block.subarray(0, readSync(0, block));
  } catch (error) {
    return hasCode(error, 'EAGAIN') ? null : block.subarray(0, 0);
  }
}

interface PipeBinding {
  Pipe: new (type: number) => { open(descriptor: number): number };
}

/**
 * Opening a pipe makes it non-blocking. `process.stdin` does that too, but first loads Node's streams and sockets, which
 * would be a fifth of all that a hook costs. So it serves only where Node no longer hands out its pipes.
 */
function stopBlocking(): void {
  const input = fstatSync(0);
  if (!input.isFIFO() && !input.isSocket()) return;
  try {
    process.noDeprecation = true;
    const { Pipe } = (process as unknown as { binding(name: string): PipeBinding }).binding('pipe_wrap');
    new Pipe(0).open(0);
  } catch {
    process.stdin.pause();
  }
}
