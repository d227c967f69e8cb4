import { stripVTControlCharacters } from 'node:util';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
const CONTROL_CHARACTERS = /[\u0000-\u0008\u000b-\u001f\u007f-\u009f]/g;

/** Text that is safe in a terminal, a file and a model's context: no escapes, control characters or lone surrogates. */
export function plainText(text: string): string {
  if (text.search(CONTROL_CHARACTERS) < 0) return text.toWellFormed();
  return stripVTControlCharacters(text).replace(/\r\n?/g, '\n').replace(CONTROL_CHARACTERS, '').toWellFormed();
}

/** The start of a text, at most `limit` long with its ellipsis, never cut through a surrogate pair. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = text.slice(0, Math.max(0, limit - 1)).replace(/[\ud800-\udbff]$/, '');
  return `${start.trimEnd()}…`;
}

/** The end of a text, cut as `clip` cuts. */
export function clipStart(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const end = text.slice(text.length - limit + 1).replace(/^[\udc00-\udfff]/, '');
  return `…${end.trimStart()}`;
}

export function oneLine(text: string, limit: number): string {
  return clip(text.replace(/\s+/g, ' ').trim(), limit);
}

/** `counted(1, 'file')` is "1 file", and `counted(1200, 'file')` is "1,200 files". */
export function counted(count: number, noun: string, plural: string = `${noun}s`): string {
  // Not toLocaleString, whose first call loads locale data that a hook has no time for.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

/** By code unit, so that no locale has a say. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** For a path from any system. */
export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}
