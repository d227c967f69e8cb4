import type { PlanItem } from '../../memory/records.ts';
import type { PlanChange } from '../../memory/steps.ts';

const MAX_ITEMS = 100;

/** The plan that a session's changes, oldest first, add up to. */
export function foldPlan(changes: PlanChange[]): PlanItem[] {
  const lists = new Map<string, Map<string, PlanItem>>();
  for (const { list, whole, steps } of changes) {
    const items = (whole ? undefined : lists.get(list)) ?? new Map<string, PlanItem>();
    lists.set(list, items);
    for (const { key, item, status } of steps) {
      const known = items.get(key);
      const text = item ?? known?.item;
      if (status === 'removed') items.delete(key);
      else if (text !== undefined) items.set(key, { item: text, status: status ?? known?.status ?? 'pending' });
    }
  }
  return [...lists.values()].flatMap((items) => [...items.values()]).slice(-MAX_ITEMS);
}
