import type { FileEdit, PlanStep } from '../../memory/events.ts';
import { withoutMarkup } from '../../memory/sentences.ts';
import type { PlanChange } from '../../memory/steps.ts';

const MARKDOWN = /\.(?:mdx?|markdown|txt)$/i;
const PLAN_NAME = /(?:^|[^a-z])(?:plans?|todos?|tasks|roadmap|checklist|progress|backlog)(?:[^a-z]|$)/i;
const BOX = /^([-+ ])[ \t]*(?:[-*+]|\d+[.)]) \[([ xX~/-])\] (.{1,300})/gm;
const STATUSES: Record<string, PlanStep['status']> = { ' ': 'pending', x: 'completed', X: 'completed' };

/** The boxes of a plan file. A document with another name is one from the moment that a box in it gets ticked. */
export function boxChanges({ path, change, diff }: FileEdit): PlanChange[] {
  if (!MARKDOWN.test(path) || change === 'move') return [];
  const isPlanFile = PLAN_NAME.test(path.split(/[\\/]/).slice(-2).join('/'));
  if (change === 'delete') return isPlanFile ? [{ list: path, whole: true, steps: [] }] : [];

  const before = new Map<string, PlanStep>();
  const after = new Map<string, PlanStep>();
  for (const [, side, mark = '', text = ''] of diff.matchAll(BOX)) {
    const item = withoutMarkup(text);
    (side === '-' ? before : after).set(item, { key: item, item, status: STATUSES[mark] ?? 'in_progress' });
  }
  const isTicked = ({ key, status }: PlanStep): boolean =>
    status === 'completed' && before.get(key)?.status === 'pending';
  if (before.size + after.size === 0 || !(isPlanFile || [...after.values()].some(isTicked))) return [];
  const removed = [...before.keys()]
    .filter((key) => !after.has(key))
    .map((key): PlanStep => ({ key, status: 'removed' }));
  return [{ list: path, whole: change === 'create', steps: [...after.values(), ...removed] }];
}
