import type { VNode } from 'preact';
import type { Refusal } from '../../src/viewer/shapes.ts';
import { Icon, type IconName } from './icon.tsx';

export interface EmptyProps {
  icon: IconName;
  title: string;
  /** What to do about it, with commands in backticks. */
  advice: string;
}

export function Empty({ icon, title, advice }: EmptyProps): VNode {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <Advice text={advice} />
    </div>
  );
}

export function Advice({ text }: { text: string }): VNode {
  return <p class="advice">{text.split('`').map((part, index) => (index % 2 === 1 ? <code>{part}</code> : part))}</p>;
}

export function Fault({ refusal }: { refusal: Refusal }): VNode {
  return (
    <div class="fault" role="alert">
      <Empty icon="alert" title={refusal.message} advice={refusal.remedy} />
    </div>
  );
}
