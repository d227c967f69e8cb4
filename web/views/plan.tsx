import type { VNode } from 'preact';
import type { PlanItem, PlanStatus } from '../../src/memory/records.ts';
import { Icon, type IconName } from '../parts/icon.tsx';

const STATUSES: Record<PlanStatus, { icon: IconName; tone: string; word: string }> = {
  completed: { icon: 'passed', tone: 'good', word: 'done' },
  in_progress: { icon: 'underWay', tone: 'caution', word: 'under way' },
  pending: { icon: 'pending', tone: 'plain', word: 'to do' },
};

export function PlanItems({ items }: { items: PlanItem[] }): VNode {
  return (
    <ul class="plan">
      {items.map(({ item, status }) => {
        const { icon, tone, word } = STATUSES[status];
        return (
          <li>
            <span class={tone} role="img" aria-label={word}>
              <Icon name={icon} />
            </span>
            {item}
          </li>
        );
      })}
    </ul>
  );
}

export function Progress({ done, total }: { done: number; total: number }): VNode {
  return (
    <span class="progress">
      <progress value={done} max={total} aria-label="Plan progress" />
      {done} of {total} done
    </span>
  );
}
