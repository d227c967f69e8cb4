import { createScanner, type Node } from 'jsonc-parser';

/*
 * jsonc-parser's own `modify` reformats the lines around an edit and drops the comments beside what it removes.
 * These splices touch nothing else, and removing what was appended gives back the same text.
 */

/** Adds a value at the end of an array or, with a key, of an object. */
export function appendTo(text: string, container: Node, key: string | null, value: unknown): string {
  const close = endOf(container) - 1;
  const last = container.children?.at(-1);
  const contentEnd = text.slice(0, close).trimEnd().length;
  const afterLast = last ? endOf(last) : contentEnd;
  const hasTrailingComma = commaFrom(text, afterLast) !== null;
  const label = key === null ? '' : `${JSON.stringify(key)}: `;
  const newline = newlineOf(text);

  let addition = ` ${label}${JSON.stringify(value)}`;
  if (!last || text.slice(container.offset, close).includes('\n')) {
    const outer = indentAt(text, container.offset);
    const inner = last ? indentAt(text, last.offset) : outer + indentUnitOf(text);
    const beforeClose = text.slice(contentEnd, close).includes('\n') || last ? '' : newline + outer;
    addition = `${newline}${inner}${label}${laidOut(text, value, inner)}${hasTrailingComma ? ',' : ''}${beforeClose}`;
  } else if (hasTrailingComma) addition += ',';

  const comma = last && !hasTrailingComma ? ',' : '';
  return text.slice(0, afterLast) + comma + text.slice(afterLast, contentEnd) + addition + text.slice(contentEnd);
}

export function replace(text: string, node: Node, value: unknown): string {
  return text.slice(0, node.offset) + laidOut(text, value, indentAt(text, node.offset)) + text.slice(endOf(node));
}

/** Takes a value out of its array or object, with its key, its comma and the space before it. */
export function remove(text: string, value: Node): string {
  const item = value.parent?.type === 'property' ? value.parent : value;
  const container = item.parent as Node;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(item) - 1];
  const comma = commaFrom(text, endOf(item)) ?? (previous ? commaFrom(text, endOf(previous)) : null);
  const without = (from: number, to: number): string =>
    comma !== null && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);

  const before = without(container.offset + 1, item.offset);
  const after = without(endOf(item), endOf(container) - 1);
  // What follows on the item's line must not join a `//` comment on the line above.
  const keepsLine = /^[ \t]*\r?\n/.test(after) || !before.trimEnd().split('\n').at(-1)?.includes('//');
  const inside = (keepsLine ? before.trimEnd() : before) + after;
  return text.slice(0, container.offset + 1) + (inside.trim() && inside) + text.slice(endOf(container) - 1);
}

/** Whether an array or object holds nothing, not even a comment. */
export function isHollow(text: string, container: Node): boolean {
  return !text.slice(container.offset + 1, endOf(container) - 1).trim();
}

export function newlineOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}

function endOf(node: Node): number {
  return node.offset + node.length;
}

/** Where the next token is, if it is a comma. */
function commaFrom(text: string, offset: number): number | null {
  const scanner = createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : null;
}

function laidOut(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnitOf(text)).replaceAll('\n', newlineOf(text) + indent);
}

function indentUnitOf(text: string): string {
  return /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}
