const DAY_MS = 86_400_000;

function formatter(options: Intl.DateTimeFormatOptions): (at: string) => string {
  let format: Intl.DateTimeFormat | undefined;
  return (at) => {
    format ??= new Intl.DateTimeFormat(undefined, options);
    return format.format(new Date(at));
  };
}

export const clockOf: (at: string) => string = formatter({ timeStyle: 'short' });
export const dayOf: (at: string) => string = formatter({ month: 'short', day: 'numeric' });
export const dateOf: (at: string) => string = formatter({ dateStyle: 'medium' });
export const momentOf: (at: string) => string = formatter({ dateStyle: 'medium', timeStyle: 'short' });

/** The least that tells when: a time today, a day in the last half year, or else the whole date. */
export function whenOf(at: string): string {
  const [then, now] = [new Date(at), new Date()];
  if (then.toDateString() === now.toDateString()) return clockOf(at);
  return Math.abs(+now - +then) < 180 * DAY_MS ? dayOf(at) : dateOf(at);
}

export function spanOf(from: string, to: string): string {
  return new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' }).formatRange(new Date(from), new Date(to));
}

export function durationOf(from: string, to: string): string {
  const milliseconds = Date.parse(to) - Date.parse(from);
  if (milliseconds >= 2 * DAY_MS) return quantity(Math.round(milliseconds / DAY_MS), 'day');
  const minutes = Math.max(1, Math.round(milliseconds / 60_000));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function quantity(count: number, noun: string, plural: string = `${noun}s`): string {
  return `${count.toLocaleString()} ${count === 1 ? noun : plural}`;
}

export function sumOf(counts: number[]): number {
  return counts.reduce((sum, count) => sum + count, 0);
}
