const SLUG_LENGTH = 45;

/** A title as part of a file name: its own letters and digits, in lower case, cut between words where it has any. */
export function slugOf(title: string): string {
  const lowered = title.normalize('NFKC').toLowerCase().replace(/['’]/g, '');
  const whole = (lowered.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ['untitled']).join('-');
  if (whole.length <= SLUG_LENGTH) return whole;
  const lastBreak = whole.lastIndexOf('-', SLUG_LENGTH);
  const cut = whole.slice(0, lastBreak > SLUG_LENGTH / 2 ? lastBreak : SLUG_LENGTH);
  return cut.replace(/[\ud800-\udbff]$/, '').replace(/-$/, '');
}
