import type { Terminal } from './terminal.ts';
import { fit } from './width.ts';

const REDRAW_MS = 80;
const BAR_WIDTH = 30;
const CLEAR_LINE = '\r\u001b[2K';

interface Progress {
  update(done: number, total: number): void;
  clear(): void;
}

/** One line that redraws itself. It leaves the cursor and the keyboard alone, so an interrupt leaves no mess. */
export function progressBar(
  terminal: Terminal,
  label: string,
  describeTotal: (total: number) => string = byteSize,
): Progress {
  let drawnAt = 0;
  return {
    update(done: number, total: number): void {
      if (!terminal.isLive || total === 0 || Date.now() - drawnAt < REDRAW_MS) return;
      drawnAt = Date.now();
      const figures = `${String(Math.floor((100 * done) / total)).padStart(3)}% of ${describeTotal(total)}`;
      const width = Math.min(BAR_WIDTH, terminal.width - label.length - figures.length - 3);
      const filled = Math.round((width * done) / total);
      const line =
        width > 0
          ? `${label} ${terminal.paint('cyan', '━'.repeat(filled))}${terminal.paint('dim', '─'.repeat(width - filled))} ${figures}`
          : fit(figures, terminal.width - 1);
      terminal.write(CLEAR_LINE + line);
    },
    clear(): void {
      if (drawnAt > 0) terminal.write(CLEAR_LINE);
    },
  };
}

export function byteSize(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(bytes, 1)) / 3));
  const size = bytes / 1000 ** power;
  return `${size.toFixed(power > 0 && size < 10 ? 1 : 0)} ${['bytes', 'kB', 'MB', 'GB'][power]}`;
}
