import type { Finding } from '../memory/steps.ts';
import { clip, counted, oneLine } from '../memory/text.ts';
import { EXCERPT_LENGTH, MAX_FILES } from './bounds.ts';
import { type Place, withRelativePaths } from './place.ts';

export function readFindings(paths: string[], place: Place, rule: string): Finding[] {
  const files = paths.filter((path) => !place.isOwnFile(path)).map((path) => place.relative(path));
  return [...new Set(files)].slice(0, MAX_FILES).map((file) => ({
    scope: 'session',
    key: `read:${file}`,
    content: {
      type: 'discovery',
      title: `Read ${file}`,
      detail: '',
      files: [file],
      rule,
      evidence: 'the first read of this file in the session',
    },
  }));
}

/** `found` holds paths or web addresses. What matched is left out: it is file content. */
export function searchFindings(query: string, found: string[], place: Place, rule: string): Finding[] {
  const isAddress = (hit: string): boolean => /^https?:\/\//.test(hit);
  const others = [...new Set(found)].filter((hit) => isAddress(hit) || !place.isOwnFile(hit));
  if (others.length === 0) return [];
  const hits = others.slice(0, MAX_FILES).map((hit) => (isAddress(hit) ? hit : place.relative(hit)));
  const files = hits.filter((hit) => !isAddress(hit));
  const where = others.length === 1 ? hits[0] : counted(others.length, files.length > 0 ? 'file' : 'page');
  const title = isAddress(query)
    ? `Fetched ${query}`
    : `Found “${oneLine(withRelativePaths(query.slice(0, 400), place), 60)}” in ${where}`;
  const detail = clip(hits.join('\n'), EXCERPT_LENGTH);
  const evidence = `the search had ${counted(others.length, 'result')}`;
  return [
    {
      scope: 'call',
      key: 'search',
      content: { type: 'discovery', title: oneLine(title, 160), detail, files, rule, evidence },
    },
  ];
}
