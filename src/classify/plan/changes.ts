import type { ToolAction, ToolCall } from '../../memory/events.ts';
import type { PlanChange } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { fileKindOf } from '../edits/file-kind.ts';
import { boxChanges } from './boxes.ts';
import { MAX_PLAN_ITEMS } from './fold.ts';
import { REFERENCE_LIST, referencesIn } from './references.ts';

const ITEM_LENGTH = 200;

/** What a call tells of the plan: through a task tool, the boxes in a plan file, or references in its output. */
export function planChanges({ action, outcome }: ToolCall): PlanChange[] {
  if (outcome.status === 'error' || outcome.status === 'refused') return [];
  const references = reportsProgress(action) ? referencesIn(outcome.output) : [];
  const changes = [
    ...(action.type === 'tasks' ? [{ list: 'tasks', whole: action.whole, steps: action.steps }] : []),
    ...('edits' in action ? (action.edits ?? []).flatMap(boxChanges) : []),
    ...(references.length > 0 ? [{ list: REFERENCE_LIST, whole: false, steps: references }] : []),
  ];
  return changes.map((change) => ({
    ...change,
    steps: change.steps.slice(0, MAX_PLAN_ITEMS).map(({ key, item, status }) => ({
      key: oneLine(key, ITEM_LENGTH),
      ...(item !== undefined && { item: oneLine(item, ITEM_LENGTH) }),
      ...(status && { status }),
    })),
  }));
}

/** A status in source code or in the hits of a search is only being displayed. */
function reportsProgress(action: ToolAction): boolean {
  return action.type === 'read' ? fileKindOf(action.path) === 'docs' : action.type !== 'search';
}
