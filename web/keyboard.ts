/** A shortcut presses the control that names it in `data-key`, so none can do what the page does not offer. */

import { navigate } from './route.ts';

export const SHORTCUTS: Record<string, [keys: string, action: string][]> = {
  'Go to': [
    ['/', 'Search'],
    ['g o', 'Overview'],
    ['g a', 'Answers'],
    ['g s', 'Sessions'],
    ['g f', 'Failures'],
    ['g d', 'Decisions'],
    ['p', 'Another project'],
  ],
  'In a list': [
    ['j', 'Next record'],
    ['k', 'Previous record'],
    ['Enter', 'Read it'],
    ['Esc', 'Back to the list'],
  ],
  'On a record': [
    ['c', 'Copy'],
    ['l', 'Copy its link'],
    ['s', 'Save as a file'],
    ['w', 'Why it scored so'],
    ['x', 'Forget'],
  ],
  Anywhere: [
    ['t', 'Light or dark'],
    ['?', 'This list'],
  ],
};

const STEPS: Record<string, number> = { j: 1, k: -1, ArrowDown: 1, ArrowUp: -1 };

export function listenForShortcuts(): void {
  let leader = '';
  addEventListener('keydown', (event) => {
    const { key, metaKey, ctrlKey, altKey, isComposing } = event;
    if (metaKey || ctrlKey || altKey || isComposing || document.querySelector('dialog[open]')) return;
    const target = event.target as HTMLElement;
    const isTyping = target.matches('input, select');
    const handled = isTyping ? whileTyping(key, target) : whileReading(leader + key, target);
    leader = !isTyping && key === 'g' ? 'g ' : '';
    if (handled) event.preventDefault();
  });
}

function whileTyping(key: string, field: HTMLElement): boolean {
  if (field.matches('[type=search]') && (key === 'ArrowDown' || key === 'Enter')) return step(0);
  if (key === 'Escape') field.blur();
  return key === 'Escape';
}

function whileReading(keys: string, target: HTMLElement): boolean {
  const isOnRow = target.matches('.rows .row');
  const distance = STEPS[keys];
  // Elsewhere the arrows scroll.
  if (distance && (isOnRow || !keys.startsWith('Arrow'))) return step(distance);
  if (keys === 'Enter' && isOnRow) {
    target.click();
    requestAnimationFrame(() => document.querySelector<HTMLElement>('.pane')?.focus());
    return true;
  }
  if (keys === 'Escape') return press(keys) || step(0);
  return press(keys);
}

/** Where a control appears twice, as search does, the later is the nearer to hand. */
function press(keys: string): boolean {
  const controls = [...document.querySelectorAll<HTMLElement>('[data-key]')];
  const control = controls.findLast((element) => element.dataset.key === keys && element.checkVisibility());
  if (control?.matches('input, select')) control.focus();
  else control?.click();
  return control !== undefined;
}

/** In the narrow layout, opening a record would hide the list, so there only the focus moves. */
function step(distance: number): boolean {
  const rows = [...document.querySelectorAll<HTMLElement>('.rows .row')];
  const focused = rows.indexOf(document.activeElement as HTMLElement);
  const from = focused >= 0 ? focused : rows.findIndex((row) => row.hasAttribute('aria-current'));
  const row = rows[Math.max(0, from + distance)];
  if (!row) return false;
  row.focus();
  if (document.querySelector('.pane')?.checkVisibility()) navigate(row.getAttribute('href') ?? '', 'replaceState');
  return true;
}
