import { closeSync, openSync, readSync } from 'node:fs';
import { LIMITS } from '../memory/limits.ts';

const BLOCK_BYTES = 256 * 1024;
const NEWLINE = 10;

interface Line {
  /** Null for a line past the size limit, which is skipped without being held. */
  text: string | null;
  /** The offset just after it. */
  end: number;
  /** False for a last line with no newline, which may still be being written. */
  terminated: boolean;
}

/** A file's lines from an offset on, holding no more than one line in memory. */
export function* readLines(path: string, offset: number = 0): Generator<Line> {
  const file = openSync(path, 'r');
  const decoder = new TextDecoder();
  const block = Buffer.allocUnsafe(BLOCK_BYTES);
  let pieces: Buffer[] = [];
  let lineStart = offset;

  const lineUpTo = (end: number, last: Buffer, terminated: boolean): Line => {
    const tooLong = end - lineStart > LIMITS.rowBytes;
    const text = tooLong ? null : decoder.decode(pieces.length > 0 ? Buffer.concat([...pieces, last]) : last);
    pieces = [];
    lineStart = end;
    return { text, end, terminated };
  };

  try {
    for (let position = offset; ; ) {
      const bytes = block.subarray(0, readSync(file, block, 0, BLOCK_BYTES, position));
      if (bytes.length === 0) {
        if (position > lineStart) yield lineUpTo(position, bytes, false);
        return;
      }
      let from = 0;
      for (let newline = bytes.indexOf(NEWLINE); newline >= 0; newline = bytes.indexOf(NEWLINE, from)) {
        yield lineUpTo(position + newline + 1, bytes.subarray(from, newline), true);
        from = newline + 1;
      }
      position += bytes.length;
      if (position - lineStart > LIMITS.rowBytes) pieces = [];
      else if (from < bytes.length) pieces.push(Buffer.from(bytes.subarray(from)));
    }
  } finally {
    closeSync(file);
  }
}

export function readBytes(path: string, start: number, end: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.alloc(end - start);
    return bytes.subarray(0, readSync(file, bytes, 0, bytes.length, start));
  } finally {
    closeSync(file);
  }
}
