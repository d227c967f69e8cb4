import { closeSync, lstatSync, openSync, readSync } from 'node:fs';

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
