import * as v from 'valibot';
import { field, maybe, type Shape, shape } from '../shape.ts';

export type Block =
  | { type: 'text'; text: string }
  | { type: 'tool_use'; id: string; name: string; input?: unknown }
  | { type: 'tool_result'; tool_use_id: string; content?: unknown; is_error?: boolean };

const block: Shape<Block> = shape(() =>
  v.variant('type', [
    v.object({ type: v.literal('text'), text: v.string() }),
    v.object({ type: v.literal('tool_use'), id: v.string(), name: v.string(), input: v.optional(v.unknown()) }),
    v.object({
      type: v.literal('tool_result'),
      tool_use_id: v.string(),
      content: v.optional(v.unknown()),
      is_error: maybe(v.boolean()),
    }),
  ]),
);

const KNOWN_BLOCKS: readonly unknown[] = ['text', 'tool_use', 'tool_result'];

/** A message's blocks, without thinking, images and whatever else has no bearing on memory. */
export function blocksOf(content: unknown): Block[] {
  if (typeof content === 'string') return [{ type: 'text', text: content }];
  if (!Array.isArray(content)) throw new Error('message.content is missing or has the wrong type.');
  return content.filter((each) => KNOWN_BLOCKS.includes(field(each, 'type'))).map(block.parse);
}

/** Whether the host, and not the user, wrote this row or queued message. */
export function isFromHost(row: unknown): boolean {
  const origin = field(field(row, 'origin'), 'kind') ?? 'human';
  return field(row, 'isMeta') === true || field(row, 'isCompactSummary') === true || origin !== 'human';
}

/** Whether the host wrote this reply in the model's place, as it does for an API error. */
export function isSynthetic(row: unknown): boolean {
  return field(row, 'isApiErrorMessage') === true || field(field(row, 'message'), 'model') === '<synthetic>';
}
