import type { ToolAction } from '../../memory/events.ts';
import { field, textField, textsOf } from '../shape.ts';
import type { ToolUse } from './tool-use.ts';

/** Lines that the host writes around a search's results. */
const REMARK = /^(?:Found \d+ |No (?:files|matches) found|\(Results are truncated|\[Showing results|--$)/;
const MATCHING_LINE = /^((?:[A-Za-z]:)?[^:]{1,1000}):/;
const NUMBERED_LINE = /^((?:[A-Za-z]:)?[^:]{1,1000}):\d+:/;

/** The paths, or the matching lines, that Grep or Glob listed. */
export function listedLines({ result, text = '' }: ToolUse): string[] {
  const names = textsOf(field(result, 'filenames'));
  const listing = textField(result, 'content') ?? (typeof result === 'string' ? result : text);
  const lines = names.length > 0 && !textField(result, 'content') ? names : listing.split(/\r?\n/);
  return lines.filter((line) => line.trim() !== '' && !REMARK.test(line));
}

export function fileSearch(use: ToolUse): ToolAction | undefined {
  const query = textField(use.input, 'pattern');
  if (query === undefined) return undefined;
  const lines = use.failed ? [] : listedLines(use);
  const mode = textField(use.input, 'output_mode') ?? (showsContent(use, lines) ? 'content' : undefined);
  const searched = textField(use.input, 'path') ?? '.';
  const onlyCounts = lines.length === 0 && typeof use.result === 'string' && /^Found [1-9]/.test(use.result);
  if (onlyCounts) return { type: 'search', query, found: [searched] };
  if (mode !== 'content' && mode !== 'count') return { type: 'search', query, found: lines };

  // A search of one file does not repeat its name on each line, so there a colon is most likely the file's own.
  const lead = mode === 'content' && /\.[^\\/.]+$/.test(searched.slice(-255)) ? NUMBERED_LINE : MATCHING_LINE;
  const paths = lines.flatMap((line) => lead.exec(line)?.[1] ?? []).filter(isPath);
  return { type: 'search', query, found: paths.length > 0 || lines.length === 0 ? [...new Set(paths)] : [searched] };
}

/** A plain string may hold matching lines although none were asked for, and they must not be taken for paths. */
function showsContent({ tool, result }: ToolUse, lines: string[]): boolean {
  return (
    tool === 'Grep' && typeof result === 'string' && lines.some((line) => line.includes(':', 2) || /[=;{]/.test(line))
  );
}

/** As opposed to a line number, or a line of context that happens to hold a colon. */
function isPath(start: string): boolean {
  return /[./\\]/.test(start) && !/^\d+-|-\d+-|-\s|^\s|^\/[/*]|[\t"'`=(){}<>]/.test(start);
}

export function webSearch({ input, result, text = '', failed }: ToolUse): ToolAction | undefined {
  const query = textField(input, 'query');
  if (query === undefined) return undefined;
  // The model is given the links as JSON too.
  const links = failed ? '' : typeof result === 'object' ? JSON.stringify(result) : text || String(result);
  const link = links.includes('"url":') || typeof result !== 'string' ? /"url":"([^"]+)"/g : /(https?:\/\/[^\s)>"]+)/g;
  const found = Array.from(links.matchAll(link), ([, url = '']) => url);
  return { type: 'search', query, found: [...new Set(found)] };
}

export function webFetch({ input, failed }: ToolUse): ToolAction | undefined {
  const url = textField(input, 'url');
  if (url === undefined) return undefined;
  return { type: 'search', query: textField(input, 'prompt') ?? url, found: failed ? [] : [url] };
}
