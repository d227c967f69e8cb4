/** Prompts and responses get their ids from their text, so hooks and transcripts must both come through here. */

import type { Happening } from '../memory/events.ts';
import { MEMORY_ELEMENT } from '../memory/frame.ts';
import type { Origin } from '../memory/records.ts';
import type { Trigger } from './host.ts';
import { withoutElements } from './markup.ts';

const DUMP = /^\/(?:jotkeep:)?dump(?:\s|$)/;

export function promptsOf(typed: string): Happening[] {
  const text = withoutElements(typed, [MEMORY_ELEMENT]).trim();
  return text === '' || DUMP.test(text) ? [] : [{ kind: 'prompt', text }];
}

export function responsesOf(
  said: string | undefined,
  origin: Origin,
  details: { messageUuid?: string; brief?: string } = {},
): Happening[] {
  const text = said?.trim();
  return text ? [{ kind: 'response', text, origin, ...details }] : [];
}

/** Why a prompt hook was called, given what the user typed. */
export function promptTrigger(typed: string): Trigger {
  const text = typed.trim();
  if (DUMP.test(text))
    return { type: 'dump', title: text.replace(DUMP, '').trim() || null, bare: text.startsWith('/dump') };
  return { type: 'prompt' };
}
