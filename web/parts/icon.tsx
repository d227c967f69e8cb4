import type { VNode } from 'preact';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5';

/** Strokes on a grid of 16. */
const ICONS = {
  overview: 'M2.5 13.5h11M4.5 11V8M8 11V3M11.5 11V6',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.4 10.4l3.1 3.1',
  bookmark: 'M4 2.25h8v11.5L8 11l-4 2.75z',
  answer: 'M2.75 4h10.5M2.75 8h10.5M2.75 12h6',
  prompt: 'M2.25 3h11.5v8H7l-2.75 2.5V11h-2z',
  session: `${RING}M8 4.75V8l2.25 1.5`,
  alert: 'M8 2.25 14.25 13H1.75zM8 6.5v2.75M8 11.1v.05',
  decision: 'M8 14V9L3.5 4.5M8 9l4.5-4.5M3 7V4h3M13 7V4h-3',
  note: 'M3 2.5h10V10l-3.5 3.5H3zM13 10H9.5v3.5',
  edit: 'M2.5 13.5l.75-3.25 7.5-7.5 2.5 2.5-7.5 7.5zM9.25 4.25l2.5 2.5',
  file: 'M3.5 2h5.5l3.5 3.5V14h-9zM9 2v3.5h3.5',
  passed: `${RING}M5.25 8.25 7.25 10.25l3.5-4`,
  failed: `${RING}M5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2`,
  pending: RING,
  underWay: `${RING}M8 6.75a1.25 1.25 0 1 0 0 2.5 1.25 1.25 0 0 0 0-2.5`,
  plan: 'M2.25 4.5l1.25 1.25 2.25-2.5M2.25 11l1.25 1.25 2.25-2.5M8.5 4.5h5.25M8.5 11h5.25',
  recall: 'M2.75 3v3h3M2.9 6A5.5 5.5 0 1 1 2.75 9.5',
  branch:
    'M4.5 2v8.5M4.5 10.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5M11.5 2.5a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5M11.5 6c0 3-7 1.5-7 4.5',
  folder: 'M2 3.5h4l1.5 1.75H14V13H2z',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.25V2.5h-8v8h.75',
  link: 'M6.25 9.75l3.5-3.5M7.25 4.25l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1M8.75 11.75l-1 1a3.18 3.18 0 0 1-4.5-4.5l1-1',
  forget: 'M2.75 4.25h10.5M6 4.25v-2h4v2M4 4.25l.6 9.5h6.8l.6-9.5',
  back: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  choose: 'M5 6.25l3-3 3 3M5 9.75l3 3 3-3',
  close: 'M4 4l8 8M12 4l-8 8',
  theme: `${RING}M8 1.75v12.5M8 6l3-3.25M8 9.5l5-5.25M8 13l6-6.25`,
  keyboard: 'M1.75 4h12.5v8H1.75zM4.5 6.75h.05M8 6.75h.05M11.5 6.75h.05M5.5 9.5h5',
} as const;

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
