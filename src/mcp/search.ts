import * as v from 'valibot';
import { parseSince } from '../recall/dates.ts';
import { labelOf, titleOf } from '../recall/describe.ts';
import { pathInProject, SEARCH_TYPES } from '../recall/filters.ts';
import { quote } from '../recall/quote.ts';
import { type Hit, search } from '../recall/search.ts';
import { deletedFilesOf } from '../recall/staleness.ts';
import { listing, type Tool, tool } from './tool.ts';

export const searchTool: Tool = tool({
  name: 'search',
  title: 'Search memory',
  description:
    "Search this project's earlier sessions: answers, decisions, failures with their fixes, prompts, edits and notes. " +
    'Use it when the user refers to earlier work, and before you work out again a cause, a design or a command that ' +
    'may already be known. Gives ids and snippets, best first; `get` gives the whole.',
  input: v.object({
    query: v.pipe(
      v.string(),
      v.description('A question in plain words, an identifier, a path or an error. Double quotes make a phrase.'),
    ),
    type: v.optional(v.pipe(v.picklist(SEARCH_TYPES), v.description('Only this type. `saved` is the best answers.'))),
    file: v.optional(v.pipe(v.string(), v.description('Only what concerns this file or folder.'))),
    branch: v.optional(v.pipe(v.string(), v.description('Only from this branch.'))),
    since: v.optional(v.pipe(v.string(), v.description('Such as "last week" or "2026-03-01".'))),
    limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(20)), 8),
  }),
  answer(call, { query, since, type, file, branch, limit }): string {
    const { memory, project, root, now } = call;
    const hits = search(memory.store, {
      text: query,
      project,
      type,
      file: file ? pathInProject(file, root) : undefined,
      branch: branch || undefined,
      since: since ? parseSince(since, now) : undefined,
      limit,
      now,
    });
    if (hits.length === 0) return "Nothing in this project's memory matches. Try other words, or fewer filters.";
    const items = hits.map((hit) => ({ record: hit, says: hitText(hit) }));
    // Asking git would take longer than the search, so only what the file system can tell is marked here.
    const marks = hits.map((hit) => ({ supersededBy: hit.superseded_by, gone: deletedFilesOf(hit, root) }));
    return listing(call, 'Best first. `get` gives the whole, and says if the code has changed since.', items, marks);
  },
});

function hitText(hit: Hit): string {
  const title = 'title' in hit && !hit.snippet.startsWith(hit.title) ? `${quote(titleOf(hit), 110)}: ` : '';
  return `${labelOf(hit)} ${title}${quote(hit.snippet, 260)}`;
}
