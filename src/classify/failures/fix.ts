/** Chooses, from all that happened between a failure and the success that ended it, what did the mending. */

import type { Change, Fix } from '../../memory/records.ts';
import type { Step } from '../../memory/steps.ts';
import { clip, oneLine } from '../../memory/text.ts';
import { TITLE_LENGTH } from '../bounds.ts';
import { type Candidate, candidatesIn, undone } from './candidates.ts';
import { failedJob } from './jobs.ts';
import { relevantTo } from './relevance.ts';
import { type Failed, repeats, resolvingJob, wasMiscalled } from './resolution.ts';

const MAX_CHANGES = 4;
const DIFF_LENGTH = 600;
const RESULTS = ['failure.failing-test', 'failure.diagnostic', 'failure.failed-check'];
const CRASH = / failed: (?:\*\* \(|panic: |[\w.]*(?<!Assertion)(?:Error|Exception)\b(?<!: Error))/;

export function fixOf(first: Failed, between: Step[], passed: Step): { fix: Fix | null; attempts: Change[] } {
  const steps = [...between, passed];
  const failed = clearest(first, between.slice(0, candidatesIn(steps, first)[0]?.position));
  const lastSeen = between.findLastIndex((step) => showsSameComplaint(failed, step));
  const candidates = candidatesIn(steps, first, lastSeen);
  const reverted = undone(candidates);
  const kept = candidates.filter((candidate) => !reverted.has(candidate) && candidate.position > lastSeen);
  const gone = steps.findIndex((step, index) => index >= (kept[0]?.position ?? 0) && showsItGone(failed, step));
  const early = relevantTo(
    failed,
    kept.filter(({ position }) => position <= gone),
  );
  const relevant = early.length > 0 ? early : relevantTo(failed, kept);
  const attempts = changesOf(candidates.filter((candidate) => reverted.get(candidate) === 'tried'));
  const command = commandInstead(first, passed, relevant.length > 0);
  const changes = changesOf(command ? relevant.filter(({ isEdit }) => !isEdit) : relevant);
  if (!command && changes.length === 0) return { fix: null, attempts };
  const titles = [...new Set(changes.map(({ title }) => title)), ...(command ? [`Ran instead: ${command}`] : [])];
  return {
    fix: { summary: oneLine(titles.join('; '), 2 * TITLE_LENGTH), changes, ...(command && { command }) },
    attempts,
  };
}

/** What was tried before the failure came back unchanged. */
export function attemptsOf(failed: Failed, between: Step[]): Change[] {
  return changesOf(relevantTo(failed, candidatesIn(between, failed)));
}

/** A failure whose cause was cut off is often run again, with nothing changed, to see it whole. */
function clearest(failed: Failed, unchanged: Step[]): Failed {
  if (failedJob(failed.run)?.symptoms?.length !== 0) return failed;
  return unchanged.flatMap((step) => failureOfSameJob(failed, step) ?? []).at(-1) ?? failed;
}

function failureOfSameJob(failed: Failed, { run, findings }: Step): Failed | undefined {
  const job = failedJob(run);
  const content = findings.find((finding) => finding.content.type === 'failed_attempt')?.content;
  return run && content && job && repeats(job, failed) ? { run, content } : undefined;
}

/** A complaint that comes again, further down or in more words, was not mended by what came before. */
function showsSameComplaint(failed: Failed, step: Step): boolean {
  const next = failed.content.rule === 'failure.diagnostic' && failureOfSameJob(failed, step);
  const [symptom] = failedJob(failed.run)?.symptoms ?? [];
  if (!next || !symptom || !next.content.files.includes(failed.content.files[0] ?? '')) return false;
  return failedJob(next.run)?.symptoms?.some((each) => each.startsWith(symptom)) === true;
}

/** Whether the step ran the same thing and met only other trouble: what follows it mends that, not this. */
function showsItGone(failed: Failed, step: Step): boolean {
  const next = failureOfSameJob(failed, step);
  // With its cause cut off, it may be this very failure.
  if (!next || next.content.rule === 'failure.failed-check') return false;
  // Tests that did not compile did not run.
  if (failed.content.rule === 'failure.failing-test' && next.content.rule !== failed.content.rule) return false;
  const [symptom] = failedJob(failed.run)?.symptoms ?? [];
  // A test that now fails in another way is past its crash, but not past a wrong value.
  if (CRASH.test(failed.content.title)) return true;
  return symptom === undefined || !failedJob(next.run)?.symptoms?.includes(symptom);
}

/** A check that passes when merely run another way was narrowed or is flaky, unless it had failed to run at all. */
function commandInstead(failed: Failed, passed: Step, isExplained: boolean): string | undefined {
  const before = failedJob(failed.run);
  const after = resolvingJob(failed, passed);
  if (!before || !after || before.text === after.text || failed.content.rule === 'failure.merge-conflict')
    return undefined;
  // A commit's message is no part of what failed, nor is a check a way to commit.
  if (before.tools[0] === 'git commit') return undefined;
  if (isExplained && !wasMiscalled(failed.content)) return undefined;
  const hadResults = RESULTS.includes(failed.content.rule) && !/no such file/i.test(failed.content.title);
  if (!before.kind || !hadResults || after.prepares) return after.text;
  const variables = (text: string): string => text.match(/(?:^| )[A-Z_]+=\S*/g)?.join('') ?? '';
  return variables(after.text) !== '' && variables(after.text) !== variables(before.text) ? after.text : undefined;
}

/** The most relevant few, in the order in which they were made. */
function changesOf(ranked: Candidate[]): Change[] {
  return ranked
    .slice(0, MAX_CHANGES)
    .sort((a, b) => a.position - b.position)
    .map(({ change }) => ({ ...change, ...(change.diff && { diff: clip(change.diff, DIFF_LENGTH) }) }));
}
