import type { PlanStep } from '../../memory/events.ts';
import type { PlanItem } from '../../memory/records.ts';
import type { PlanChange } from '../../memory/steps.ts';
import { REFERENCE_LIST, referenceOf } from './references.ts';

export const MAX_PLAN_ITEMS: number = 100;

type List = Map<string, PlanItem>;

/** The plan that a session's changes, oldest first, add up to. */
export function foldPlan(changes: PlanChange[]): PlanItem[] {
  const lists = new Map<string, List>();
  /** The latest item, of any other list, whose text holds each reference. */
  const referred = new Map<string, PlanItem>();
  for (const { list, whole, steps } of changes) {
    const items: List = (whole ? undefined : lists.get(list)) ?? new Map();
    lists.set(list, items);
    for (const step of steps) {
      const item = apply(step, items);
      const reference = item && referenceOf(item.item);
      if (!item || !reference) continue;
      const named = referred.get(reference);
      if (list !== REFERENCE_LIST) referred.set(reference, item);
      else if (named) named.status = item.status;
    }
  }
  for (const reference of referred.keys()) lists.get(REFERENCE_LIST)?.delete(reference);
  return bounded([...lists.values()].flatMap((items) => [...items.values()]));
}

/** A change to an item whose text was never seen is of no use to a reader, and is left out. */
function apply({ key, item, status }: PlanStep, items: List): PlanItem | undefined {
  const known = items.get(key);
  const text = item ?? known?.item;
  if (status === 'removed') items.delete(key);
  else if (text) items.set(key, { item: text, status: status ?? known?.status ?? 'pending' });
  return items.get(key);
}

/** What is still to do matters most, so the oldest completed items go first. */
function bounded(items: PlanItem[]): PlanItem[] {
  const excess = Math.max(0, items.length - MAX_PLAN_ITEMS);
  const dropped = new Set(items.filter(({ status }) => status === 'completed').slice(0, excess));
  return items.filter((item) => !dropped.has(item)).slice(0, MAX_PLAN_ITEMS);
}
