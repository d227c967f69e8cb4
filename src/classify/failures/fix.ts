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

export function fixOf(failed: Failed, between: Step[], passed: Step): { fix: Fix | null; attempts: Change[] } {
  const steps = [...between, passed];
  const candidates = candidatesIn(steps, failed);
  const reverted = undone(candidates);
  const kept = candidates.filter((candidate) => !reverted.has(candidate));
  const gone = steps.findIndex((step) => showsItGone(failed, step));
  const early = relevantTo(
    failed,
    kept.filter(({ position }) => position <= gone),
  );
  const changes = changesOf(early.length > 0 ? early : relevantTo(failed, kept));
  const attempts = changesOf(candidates.filter((candidate) => reverted.get(candidate) === 'tried'));
  const command = commandInstead(failed, passed, changes);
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

/** Whether the step ran the same thing and met only other trouble: what follows it mends that, not this. */
function showsItGone(failed: Failed, step: Step): boolean {
  const job = failedJob(step.run);
  const rule = step.findings.find(({ content }) => content.type === 'failed_attempt')?.content.rule;
  if (!job || !repeats(job, failed)) return false;
  // Tests that did not compile did not run.
  if (failed.content.rule === 'failure.failing-test' && rule !== failed.content.rule) return false;
  const [symptom] = failedJob(failed.run)?.symptoms ?? [];
  return symptom === undefined || !job.symptoms?.includes(symptom);
}

/** A check that passes when merely run another way was narrowed or is flaky, unless it had failed to run at all. */
function commandInstead(failed: Failed, passed: Step, changes: Change[]): string | undefined {
  const before = failedJob(failed.run);
  const after = resolvingJob(failed, passed);
  if (!before || !after || before.text === after.text || failed.content.rule === 'failure.merge-conflict')
    return undefined;
  if (before.tools[0] === 'git commit' && after.tools[0] === 'git commit') return undefined;
  if (changes.length > 0 && !wasMiscalled(failed.content)) return undefined;
  if (!before.kind || !before.symptoms?.length || after.prepares) return after.text;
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
