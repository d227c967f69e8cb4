import { closeSync, lstatSync, openSync, readSync } from 'node:fs';
import { jsonIn } from './shape.ts';

/** The row sought is nearly always within the first, and a hook should not pay for the second. */
const RECENT_BYTES: readonly number[] = [32 * 1024, 2 * 1024 * 1024];

/** The whole lines within a file's last bytes. Empty when it is gone, unreadable or not a plain local file. */
export function tailOf(path: string, bytes: number): string {
  // Merely looking at a Windows network path sends the user's credentials to its server.
  if (/^[\\/]{2}/.test(path)) return '';
  try {
    const stats = lstatSync(path);
    if (!stats.isFile()) return '';
    const buffer = Buffer.allocUnsafe(Math.min(bytes, stats.size));
    const file = openSync(path, 'r');
    try {
      const text = buffer.toString('utf8', 0, readSync(file, buffer, { position: stats.size - buffer.length }));
      // A line cut in two could hold the rest of a secret, which no rule would know.
      return stats.size > bytes ? text.replace(/^[^\n]*\n?/, '') : text;
    } finally {
      closeSync(file);
    }
  } catch {
    // Hosts clear these files away, and an event is whole without them.
    return '';
  }
}

/** The last rows of a transcript that hold this text, newest first and some twice: for what a payload leaves out. */
export function* recentRows(path: string | undefined, holding: string): Generator<unknown> {
  if (!path) return;
  for (const bytes of RECENT_BYTES) {
    for (const line of tailOf(path, bytes).split('\n').reverse()) {
      if (line.includes(holding)) yield jsonIn(line.trim());
    }
  }
}
