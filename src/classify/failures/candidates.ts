/** The changes among a run of steps: edits, and commands that prepare the ground. */

import { type Change, EDIT_PURPOSES } from '../../memory/records.ts';
import type { Step } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { TITLE_LENGTH } from '../bounds.ts';
import { jobsOf } from './jobs.ts';
import { type Failed, repeats } from './resolution.ts';

export interface Candidate {
  change: Change;
  /** Its step's index. */
  position: number;
  isEdit: boolean;
  /** Whether the work had probably moved on by then. */
  isRemote: boolean;
}

/** Mending begins soon after a failure. This many commands later, after a commit or in another session, it is other work. */
const RUNS_NEARBY = 10;

/** `lastSeen` is the index of the last step that showed the failure again, if any did. */
export function candidatesIn(steps: Step[], failed: Failed, lastSeen: number = -1): Candidate[] {
  const runs = steps.flatMap(({ run }, position) => (run && position > lastSeen ? position : []));
  const lastNearby = runs.find((position, count) => count === RUNS_NEARBY || commits(steps[position])) ?? steps.length;
  // What the failed line itself did before it failed is nothing new.
  const known = jobsOf(failed.run).map(({ text }) => text);
  return steps.flatMap(({ subject, sessionId, findings, run }, position): Candidate[] => {
    const isRemote = position > lastNearby || sessionId !== steps[Math.max(lastSeen, 0)]?.sessionId;
    const edit = findings.find(({ content }) => EDIT_PURPOSES.includes(content.type))?.content;
    if (edit) {
      const { title, files, detail, command } = edit;
      const change = {
        tool_use_id: subject,
        title,
        files,
        ...(detail && { diff: detail }),
        ...(command && { command }),
      };
      return [{ change, position, isEdit: true, isRemote }];
    }
    const jobs = jobsOf(run).filter(
      (job) => job.passed && job.prepares && !known.includes(job.text) && !repeats(job, failed),
    );
    if (jobs.length === 0) return [];
    const command = jobs.map(({ text }) => text).join(' && ');
    const change = { tool_use_id: subject, title: oneLine(`Ran ${command}`, TITLE_LENGTH), files: [], command };
    return [{ change, position, isEdit: false, isRemote }];
  });
}

function commits(step: Step | undefined): boolean {
  return jobsOf(step?.run).some(({ passed, tools }) => passed && tools[0]?.startsWith('git commit'));
}

/** Edits that a later edit took back, and those later edits. */
export function undone(candidates: Candidate[]): Map<Candidate, 'tried' | 'undoing'> {
  const found = new Map<Candidate, 'tried' | 'undoing'>();
  const standing = new Map<string, Candidate>();
  for (const candidate of candidates) {
    const { files, diff = '' } = candidate.change;
    const [added, removed] = [/(?<=^\+).*/gm, /(?<=^-).*/gm].map((pattern) => diff.match(pattern)?.join('\n') ?? '');
    if (added === removed) continue;
    const inverse = [files, removed, added].join('\0');
    const earlier = standing.get(inverse);
    if (earlier) found.set(earlier, 'tried').set(candidate, 'undoing');
    if (!standing.delete(inverse)) standing.set([files, added, removed].join('\0'), candidate);
  }
  return found;
}
