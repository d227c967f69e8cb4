/** Hosts wrap what they add to a conversation in XML-like elements. None of it is well-formed enough for a parser. */

/** The text without these elements. One that is never closed is somebody's prose, and stays. */
export function withoutElements(text: string, names: readonly string[]): string {
  return text.includes('</') ? names.reduce(withoutElement, text) : text;
}

function withoutElement(text: string, name: string): string {
  const [opening, closing] = [`<${name}`, `</${name}>`];
  let kept = '';
  let from = 0;
  for (let start = text.indexOf(opening); start >= 0; start = text.indexOf(opening, Math.max(from, start + 1))) {
    if (!/[\s>]/.test(text.charAt(start + opening.length))) continue;
    const end = text.indexOf(closing, start);
    if (end < 0) break;
    kept += text.slice(from, start);
    from = end + closing.length;
  }
  return kept + text.slice(from);
}

/** What stands in the first element of this name. */
export function elementText(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  const end = start < 0 ? -1 : text.indexOf(`</${name}>`, start);
  return end < 0 ? undefined : text.slice(start + name.length + 2, end);
}
