/** How surely a change has to do with a failure. */

import { fileKindOf } from '../edits/file-kind.ts';
import { fileName, isAbsolute } from '../place.ts';
import type { Candidate } from './candidates.ts';
import { failedJob } from './jobs.ts';
import { type Failed, wasMiscalled } from './resolution.ts';

/** With no more changes than this between a failure and its end, they are the fix whether or not they name it. */
const FEW = 4;

/** The score of a change to the file that an error points at, or to a name or a line that it quotes. */
const STRONG = 4;

/** A name in code: quoted, or with an inner capital or an underscore. */
const NAME = /['"`‘]([\w./@-]{3,})['"`’]|\b([A-Za-z]\w*(?:[a-z][A-Z]|_)\w+)|(?<=undefined: )(\w+)/g;

const FORMATTING = /fmt|format|prettier|style|imports?\b|indent|fixable/i;
const FORMATTER = /fmt|format|prettier|black|isort|goimports|--fix|--write/;
const INSTALLER = /\b(?:install|get|sync|tidy|restore)\b/;
const ENVIRONMENT =
  /install|module|package|depend|go\.(?:mod|sum)|migrat|table|column|relation|connect|ECONN|in use|snapshot|generated|permission/i;

/** Those that could be the fix, the likeliest first. */
export function relevantTo(failed: Failed, candidates: Candidate[]): Candidate[] {
  const names = namesIn(failed);
  const scored = candidates
    .map((candidate) => ({
      candidate,
      score: scoreOf(candidate, failed, names) || Number(appliesConfig(candidate, candidates)),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || a.candidate.position - b.candidate.position);
  const best = scored[0]?.score ?? 0;
  // A test's failure points at the test, while its cause is often in a file that nothing in the output names.
  const isPinpointed = failed.content.rule !== 'failure.failing-test' && best > 1;
  const floor = isPinpointed ? Math.min(best, STRONG) : scored.length <= FEW ? 1 : 2;
  const likely = scored.filter(({ score }) => score >= floor).map(({ candidate }) => candidate);
  if (likely.length > 0 || scored.length > 0) return likely;
  const commands = candidates.filter(({ isEdit, change }) => !isEdit && !FORMATTER.test(change.command ?? ''));
  return candidates.length <= FEW ? commands : [];
}

/** A dependency added to a manifest takes an installation to have any effect. */
function appliesConfig({ isEdit, change, position }: Candidate, candidates: Candidate[]): boolean {
  if (isEdit || !INSTALLER.test(change.command ?? '')) return false;
  return candidates.some((other) => other.position < position && other.change.files.some(isConfig));
}

function isConfig(file: string): boolean {
  return fileKindOf(file) === 'config';
}

function namesIn({ content }: Failed): string[] {
  const text =
    content.rule === 'failure.failing-test' ? `${content.title}\n${content.detail.slice(0, 400)}` : content.title;
  const files = content.files.map(fileName).join(' ');
  const names = Array.from(text.matchAll(NAME), (match) => match.slice(1).find(Boolean) ?? '');
  return [...new Set(names)].filter((name) => !files.includes(name));
}

/** 0 rules a change out, 1 is merely possible, and more is evidence. */
function scoreOf({ change, isEdit }: Candidate, { content, run }: Failed, names: string[]): number {
  const { title, detail, files, rule } = content;
  const text = `${change.diff ?? ''}\n${change.command ?? ''}`;
  const named = names.some((name) => text.includes(name));
  if (!isEdit) {
    if (FORMATTER.test(text)) return FORMATTING.test(title) ? STRONG + 1 : 0;
    return named || files.some((file) => text.includes(file)) || ENVIRONMENT.test(title) ? STRONG : 0;
  }
  const touches = (paths: string[]): boolean => change.files.some((file) => paths.includes(file));
  if (rule === 'failure.merge-conflict') return touches(files) ? STRONG : 0;
  const mentioned = change.files.some(
    (file) => detail.includes(fileName(file)) || run.command.includes(fileName(file)),
  );
  if (wasMiscalled(content))
    return change.files.some(isConfig) || change.files.some((file) => title.includes(fileName(file))) ? 2 : 0;
  const kinds = change.files.filter((file) => !isAbsolute(file)).map(fileKindOf);
  const isCode = kinds.some((kind) => kind !== 'docs' && kind !== 'scratch');
  if (!mentioned && (!isCode || (failedJob(run)?.tools[0]?.startsWith('git ') && !failedJob(run)?.kind))) return 0;
  const stems = [...files, ...(failedJob(run)?.places ?? [])].map(stemOf);
  const isSubject = change.files.some((file) => stems.includes(stemOf(file)));
  const nearness = touches(files.slice(0, 1)) ? 3 : touches(files) || mentioned || isSubject ? 1 : 0;
  const removed = change.diff?.match(/(?<=^-).{12,}/gm) ?? [];
  const isQuoted = removed.some((line) => line.trim().length >= 12 && detail.includes(line.trim()));
  return 1 + nearness + (named ? 3 : 0) + (isQuoted ? 3 : 0);
}

/** `cart` for `src/cart.ts`, `cart.test.ts`, `test_cart.py` and `CartTests.cs` alike. */
function stemOf(path: string): string {
  return fileName(path)
    .replace(/\..*/, '')
    .replace(/^test_|_?(?:tests?|spec)$/i, '')
    .toLowerCase();
}
