import { DAY_MS } from '../../memory/time.ts';

const MINUTE = 60_000;
const UNITS: [suffix: string, milliseconds: number][] = [
  ['y', 365 * DAY_MS],
  ['mo', 30 * DAY_MS],
  ['d', DAY_MS],
  ['h', 60 * MINUTE],
  ['m', MINUTE],
];

/** For a column: "3d ago". */
export function shortAge(at: string, now: number = Date.now()): string {
  const elapsed = now - Date.parse(at);
  const unit = UNITS.find(([, size]) => elapsed >= size);
  return unit ? `${Math.floor(elapsed / unit[1])}${unit[0]} ago` : 'just now';
}

/** "2026-03-14 09:26", on the user's clock. */
export function localTime(at: string): string {
  const time = new Date(at);
  return new Date(time.getTime() - time.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16).replace('T', ' ');
}
