import type { ToolCall } from '../../memory/events.ts';
import type { PlanChange } from '../../memory/steps.ts';

export function planChanges({ action, outcome }: ToolCall): PlanChange[] {
  if (outcome.status !== 'ok' || action.type !== 'tasks') return [];
  return [{ list: 'tasks', whole: action.whole, steps: action.steps }];
}
