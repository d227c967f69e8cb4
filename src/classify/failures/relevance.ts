/** How surely a change has to do with a failure. */

import type { Change } from '../../memory/records.ts';
import { fileName } from '../../memory/text.ts';
import { fileKindOf } from '../edits/file-kind.ts';
import { namesOnlyAdded } from '../edits/title.ts';
import { isAbsolute } from '../place.ts';
import type { Candidate } from './candidates.ts';
import { failedJob } from './jobs.ts';
import { isRefusedFromOutside, isRemedy, onlyHandlesFiles } from './remedies.ts';
import { contains, type Failed, wasMiscalled } from './resolution.ts';

/** With no more changes than this between a failure and its end, they are the fix whether or not they name it. */
const FEW = 4;

/** Scores. Zero rules a change out. */
const POSSIBLE = 1;
/** A change to a file that the output mentions, or to the one that a failing test is named for. */
const NEAR = 2;
/** A change to the file that an error points at, or to a name or a line that it quotes. */
const STRONG = 4;

const SHORTEST_QUOTE = 12;

/** A name in code: quoted, or with an inner capital or an underscore. */
const NAME = /['"`‘]([\w./@-]{3,})['"`’]|\b([A-Za-z]\w*(?:[a-z][A-Z]|_)\w+)|(?<=undefined: )(\w+)/g;

const FORMATTING = /fmt|format|prettier|style|imports?\b|indent|fixable/i;
const FORMATTER = /fmt|format|prettier|black|isort|goimports|--fix|--write/;
const INSTALLER = /\b(?:install|get|sync|tidy|restore)\b/;
/** A file of tests, as opposed to the code that several of them share. */
const TEST_FILE = /[._](?:test|spec)\.\w+$|(?:^|\/)test_[^/]+\.py$/;

/** Those that could be the fix, the likeliest first. */
export function relevantTo(failed: Failed, candidates: Candidate[]): Candidate[] {
  if (candidates.length === 0) return [];
  const names = namesIn(failed);
  const isOutside = isRefusedFromOutside(failed.content.title);
  const scoreOf = (candidate: Candidate): number =>
    candidate.isEdit
      ? editScore(candidate.change, failed, names)
      : commandScore(candidate.change, failed, names) || (appliesConfig(candidate, candidates) ? POSSIBLE : 0);
  const scored = candidates
    .map((candidate) => ({ candidate, score: scoreOf(candidate) }))
    .filter(({ candidate, score }) => !(isOutside || candidate.isRemote) || isBeyondChance(candidate, score, failed))
    .filter(({ candidate, score }) => score > POSSIBLE || (score > 0 && !isAside(candidate, candidates, failed)))
    .sort((a, b) => b.score - a.score || a.candidate.position - b.candidate.position);
  const best = scored[0]?.score ?? 0;
  // A test's failure points at the test, while its cause is often in a file that nothing in the output names.
  const isPinpointed = failed.content.rule !== 'failure.failing-test' && best > POSSIBLE;
  const floor = isPinpointed ? Math.min(best, STRONG) : scored.length <= FEW ? POSSIBLE : NEAR;
  if (scored.length > 0) return scored.filter(({ score }) => score >= floor).map(({ candidate }) => candidate);
  return candidates.length <= FEW ? candidates.filter((candidate) => mayHaveHelped(candidate, isOutside)) : [];
}

/** A command that suits the error, or an edit with two clues to a file that the error points at. */
function isBeyondChance({ isEdit, change }: Candidate, score: number, { content }: Failed): boolean {
  return isEdit ? score > STRONG + 1 && change.files.some((file) => content.files.includes(file)) : score >= STRONG;
}

/** With nothing else to explain a success, a command just before it that acts on the whole project does. */
function mayHaveHelped({ isEdit, isRemote, change: { command = '' } }: Candidate, isOutside: boolean): boolean {
  if (isEdit || isRemote || FORMATTER.test(command) || onlyHandlesFiles(command)) return false;
  return !isOutside || command.startsWith('export ');
}

/** New code that neither the failure nor another edit refers to, while some other edit may be the fix. */
function isAside(candidate: Candidate, candidates: Candidate[], { content }: Failed): boolean {
  const others = candidates.filter((other) => other !== candidate && other.isEdit && other.change.files.some(isCode));
  const names = others.length > 0 ? namesOnlyAdded(candidate.change.diff ?? '') : [];
  const texts = [content.detail, ...others.map(({ change }) => change.diff ?? '')];
  return names.length > 0 && !names.some((name) => texts.some((text) => text.includes(name)));
}

/** A dependency added to a manifest takes an installation to have any effect. */
function appliesConfig({ change, position }: Candidate, candidates: Candidate[]): boolean {
  if (!INSTALLER.test(change.command ?? '')) return false;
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

function commandScore({ command = '' }: Change, { content }: Failed, names: string[]): number {
  if (FORMATTER.test(command)) return FORMATTING.test(content.title) ? STRONG + 1 : 0;
  const isNamed = [...names, ...content.files].some((name) => command.includes(name));
  const isOnItsPath = onlyHandlesFiles(command) && pathsIn(command).some((path) => content.title.includes(path));
  return isNamed || isOnItsPath || isRemedy(command, content.title) ? STRONG : 0;
}

function pathsIn(command: string): string[] {
  const words = command.split(' && ').flatMap((part) => part.split(' ').slice(1));
  return words.filter((word) => word.length > 2 && !word.startsWith('-'));
}

function editScore(change: Change, failed: Failed, names: string[]): number {
  const { title, detail, files, rule } = failed.content;
  const job = failedJob(failed.run);
  const touches = (paths: string[]): boolean => change.files.some((file) => paths.includes(file));
  const isNamedIn = (text: string): boolean => change.files.some((file) => text.includes(fileName(file)));
  if (rule === 'failure.merge-conflict') return touches(files) ? STRONG : 0;
  if (wasMiscalled(failed.content)) return change.files.some(isConfig) || isNamedIn(title) ? NEAR : 0;

  if (change.files.every((file) => isOtherTest(file, failed))) return 0;

  const isMentioned = isNamedIn(detail) || isNamedIn(failed.run.command);
  const isGitsOwn = !job?.kind && job?.tools[0]?.startsWith('git ');
  if (!isMentioned && (isGitsOwn || !change.files.some(isCode))) return 0;
  // Hidden folders hold the settings of editors, agents and CI, which tests do not run.
  if (!isMentioned && rule === 'failure.failing-test' && change.files.every((file) => /^\.[^/]+\//.test(file)))
    return 0;
  const stems = [...files, ...(job?.places ?? []), ...(job?.tools ?? [])].map(stemOf);
  const isNear = isMentioned || change.files.some((file) => stems.includes(stemOf(file)));
  const removed = (change.diff?.match(/(?<=^-).*/gm) ?? []).map((line) => line.trim());
  const clues = [
    touches(files.slice(0, 1)),
    names.some((name) => change.diff?.includes(name) || change.command?.includes(name)),
    removed.some((line) => line.length >= SHORTEST_QUOTE && detail.includes(line)),
  ];
  return (isNear && !clues[0] ? NEAR : POSSIBLE) + clues.filter(Boolean).length * (STRONG - POSSIBLE);
}

/** Nothing imports a file of tests, so it cannot mend a test elsewhere. In Go, those of one package are one program. */
function isOtherTest(file: string, { content, run }: Failed): boolean {
  if (content.rule !== 'failure.failing-test' || !TEST_FILE.test(file)) return false;
  if (file.endsWith('.go')) {
    const failedPackage = failedJob(run)?.places?.find((place) => !place.endsWith('.go'));
    const folder = file.slice(0, -fileName(file).length - 1);
    return failedPackage !== undefined && folder !== '' && !contains(`${folder}/*`, failedPackage);
  }
  const named = content.files.filter((each) => TEST_FILE.test(each)).map(fileName);
  return named.length > 0 && !named.includes(fileName(file));
}

function isCode(file: string): boolean {
  return !isAbsolute(file) && !['docs', 'scratch'].includes(fileKindOf(file));
}

/** `cart` for `src/cart.ts`, `cart.test.ts`, `test_cart.py` and `CartTests.cs` alike. */
function stemOf(path: string): string {
  return fileName(path)
    .replace(/\..*/, '')
    .replace(/^test_|_?(?:tests?|spec)$/i, '')
    .toLowerCase();
}
