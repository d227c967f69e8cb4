const PRIVATE_MARK = '[private]';

const TAG = /<(\/?)private(?: [^<>\n]{0,200})?>/gi;

/**
 * Replaces each `<private>` passage with a mark, which keeps its two sides from joining into a new tag or secret.
 * Passages nest, and an unclosed one runs to the end.
 */
export function withoutPrivate(text: string): string {
  let kept = '';
  let position = 0;
  let depth = 0;
  let mention: number | null = null;
  for (const tag of text.matchAll(TAG)) {
    const closes = tag[1] === '/';
    const end = tag.index + tag[0].length;
    if (tag[0].endsWith('/>')) continue;
    if (depth > 0) {
      depth += closes ? -1 : 1;
      position = end;
    } else if (isMention(text, tag.index, end)) {
      if (!closes) mention = tag.index;
    } else {
      // What looked like a mention was meant after all, if a closing tag has nothing else to close.
      const start = closes ? mention : tag.index;
      if (start === null) continue;
      kept += text.slice(position, start) + PRIVATE_MARK;
      position = end;
      depth = closes ? 0 : 1;
      if (closes) mention = null;
    }
    if (mention !== null && mention < position) mention = null;
  }
  return depth > 0 ? kept : kept + text.slice(position);
}

/** The tag is being talked about: `<private>` alone in quotes, "<private> tags", or a type as in `Key<Private>`. */
function isMention(text: string, start: number, end: number): boolean {
  const before = text.charAt(start - 1);
  const after = text.slice(end, end + 10);
  if (/[`'"]/.test(before) && after.startsWith(before) && !/^["']\w/.test(after)) return true;
  return /^ (?:tags?|blocks?|elements?)\b/.test(after) || (/\w/.test(before) && text.startsWith('<Private>', start));
}
