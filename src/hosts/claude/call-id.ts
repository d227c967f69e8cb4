/** Ids for a call whose payload has no `tool_use_id`. */

import { isDeepStrictEqual } from 'node:util';
import { idOf } from '../../memory/ids.ts';
import { field, textField } from '../shape.ts';
import { tailOf } from '../tail.ts';

const RECENT_BYTES = 1024 * 1024;

/** The id of the transcript's newest such call, so that reading the transcript later does not store it again. */
export function recordedCallId(transcript: string | undefined, tool: string, input: unknown): string | undefined {
  if (!transcript) return undefined;
  for (const line of tailOf(transcript, RECENT_BYTES).split('\n').reverse()) {
    const use = toolUsesIn(line).findLast(
      (block) => field(block, 'name') === tool && isDeepStrictEqual(field(block, 'input'), input),
    );
    if (use) return textField(use, 'id');
  }
  return undefined;
}

function toolUsesIn(line: string): unknown[] {
  if (!line.includes('"tool_use"')) return [];
  try {
    const content = field(field(JSON.parse(line.trim()), 'message'), 'content');
    return Array.isArray(content) ? content : [];
  } catch {
    // The host is still writing this line.
    return [];
  }
}

/** The stamp is part of it, so that the same call made again counts again. */
export function madeUpCallId(at: string, tool: string, input: unknown, result: unknown): string {
  return `call_${idOf(at, tool, JSON.stringify([input, result]))}`;
}
