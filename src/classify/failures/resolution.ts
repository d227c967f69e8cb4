/** Whether a later call is the failed thing working. */

import type { ObservationContent, Run } from '../../memory/records.ts';
import type { Step } from '../../memory/steps.ts';
import { isAbsolute } from '../place.ts';
import { failedJob, type Job, jobsOf, type Reach } from './jobs.ts';

export interface Failed {
  run: Run;
  content: ObservationContent;
}

/** Failures that lie in how the command was put, so that any way of putting it right will do. */
const MISCALLED = ['failure.not-started', 'failure.usage'];

/** Failures that have nothing to do with the arguments. */
const ANY_SUCCESS = ['failure.not-started', 'failure.merge-conflict'];

export function resolves(failed: Failed, later: Step): boolean {
  return resolvingJob(failed, later) !== undefined;
}

export function resolvingJob(failed: Failed, later: Step): Job | undefined {
  return jobsOf(later.run).find((job) => job.passed && repeats(job, failed) && wouldShow(job, failed));
}

/** Whether `job` would have met the failure, had it still been there. */
export function repeats(job: Job, { run, content }: Failed): boolean {
  const failed = failedJob(run);
  if (!failed) return false;
  const sharesTool = job.tools.some((tool) => failed.tools.includes(tool));
  if (wasMiscalled(content) && failed.kind) return sharesTool || job.kind === failed.kind;
  if (!sharesTool) return false;
  if (job.text === failed.text || ANY_SUCCESS.includes(content.rule)) return true;
  if (job.reach && failed.reach)
    return covers(job.reach, failed.reach, failed, content.rule === 'failure.failing-test');
  // A commit whose hook passes in silence is no check.
  if (failed.reach) return job.tools[0] === failed.tools[0] && job.tools[0]?.startsWith('git ') === true;
  return isAlike(job.words ?? [], failed.words ?? []);
}

/**
 * `tsc | grep cart.ts` may print nothing while errors in other files remain. And with its status hidden, a run that
 * ends just as the failed one did shows no change.
 */
function wouldShow({ sought, ending }: Job, { content, run }: Failed): boolean {
  if (ending !== undefined && ending === failedJob(run)?.ending) return false;
  return sought === undefined || matchesFilter(`${content.title}\n${content.detail}`, sought);
}

export function wasMiscalled({ rule }: ObservationContent): boolean {
  return MISCALLED.includes(rule);
}

function covers(later: Reach, earlier: Reach, { symptoms = [], places = [] }: Job, isTest: boolean): boolean {
  if (later.platform !== earlier.platform) return false;
  const { filter } = later;
  const namesTests = isTest && filter !== undefined && symptoms.every((test) => matchesFilter(test, filter));
  // Complaints of a compiler come whichever tests are chosen.
  const needsSameTests = isTest || symptoms.length === 0;
  if (filter !== undefined && filter !== earlier.filter && needsSameTests && !namesTests) return false;
  const holds = (path: string): boolean => later.targets.some((target) => contains(target, path));
  const namesPlace = later.targets.some((target) => target !== '' && places.some((path) => contains(target, path)));
  const isKnownByName = namesTests && places.length === 0 && !later.targets.some(isAbsolute);
  if (!earlier.targets.every(holds) && !namesPlace && !isKnownByName) return false;
  if (namesTests) return true;
  const hasTags =
    later.adds.includes('*') || earlier.adds.every((tag) => later.adds.includes(tag) || (tag === '*' && namesPlace));
  return hasTags && later.limits.every((limit) => earlier.limits.includes(limit));
}

/** `path` is another target, a file, or a package's import path, which ends in its folder. */
export function contains(target: string, path: string): boolean {
  if (target === path) return true;
  // The project holds its root package, `/*`, but no scratch folder outside it.
  if (target === '') return path === '/*' || !isAbsolute(path);
  if (!target.endsWith('/*')) return `/${path}/`.includes(`/${target}/`) || path.includes(`/${target}.`);
  const folder = /\.\w+$/.test(path) ? path.replace(/\/?[^/]*$/, '') : path;
  return `/${folder}/*`.endsWith(`/${target.replace(/^\//, '')}`) && (target !== '/*' || folder === '');
}

/** Filters are patterns of several dialects. They are read as alternatives of plain text, and never run. */
function matchesFilter(text: string, filter: string): boolean {
  if (/\bnot |!/.test(filter)) return false;
  const name = text.toLowerCase();
  return filter.split(/\|| or |,/).some((alternative) => {
    const parts = alternative
      .toLowerCase()
      .replace(/^\w+[~=]/, '')
      .split(/\.?\*|[()^$#\\]| and /)
      .filter(Boolean);
    return parts.length > 0 && parts.every((part) => name.includes(part));
  });
}

/** One command with its arguments corrected, as opposed to the same program put to another use. */
function isAlike(later: string[], earlier: string[]): boolean {
  const shared = later.filter((word) => earlier.includes(word)).length;
  const [fewer = 0, more = 0] = [later.length, earlier.length].sort((a, b) => a - b);
  return earlier.length === 0 || (shared === fewer && fewer > 0 && more <= 4 * fewer) || shared >= 0.7 * more;
}
