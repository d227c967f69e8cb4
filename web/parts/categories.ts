import type { Card, Category } from '../../src/viewer/shapes.ts';
import type { IconName } from './icon.tsx';

export const CATEGORIES: Record<Category, { plural: string; icon: IconName; section: string }> = {
  saved: { plural: 'Saved answers', icon: 'bookmark', section: 'answers' },
  response: { plural: 'All answers', icon: 'answer', section: 'answers' },
  prompt: { plural: 'Prompts', icon: 'prompt', section: 'records' },
  session: { plural: 'Sessions', icon: 'session', section: 'sessions' },
  note: { plural: 'Notes', icon: 'note', section: 'decisions' },
  decision: { plural: 'Decisions', icon: 'decision', section: 'decisions' },
  failed_attempt: { plural: 'Failures', icon: 'alert', section: 'failures' },
  vr_check: { plural: 'Checks', icon: 'passed', section: 'records' },
  bugfix: { plural: 'Bug fixes', icon: 'edit', section: 'records' },
  feature: { plural: 'Features', icon: 'edit', section: 'records' },
  refactor: { plural: 'Refactors', icon: 'edit', section: 'records' },
  file_change: { plural: 'Other edits', icon: 'edit', section: 'records' },
  discovery: { plural: 'Reads', icon: 'file', section: 'records' },
};

export function isEdit({ category }: Card): boolean {
  return CATEGORIES[category].icon === 'edit';
}

export function iconOf({ category, good }: Card): IconName {
  return category === 'vr_check' && !good ? 'failed' : CATEGORIES[category].icon;
}

/** Colour is kept for outcomes, and for what was worth keeping. */
export function toneOf({ category, good }: Card): string {
  if (good !== undefined) return good ? 'good' : 'bad';
  return ['saved', 'decision', 'note'].includes(category) ? 'kept' : 'plain';
}
