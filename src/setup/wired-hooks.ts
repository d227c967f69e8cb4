import { isOurs } from './launch.ts';

export interface WiredHook {
  event: string;
  /** Its place among the event's groups, and within that group. */
  group: number;
  index: number;
  handler: Record<string, unknown>;
}

/** Our handlers in the `hooks` of a host's settings, in the file's order. Others' entries may have any shape. */
export function wiredHooks(hooks: unknown): WiredHook[] {
  return Object.entries(hooks ?? {}).flatMap(([event, groups]) =>
    listOf(groups).flatMap((entry, group) => {
      const handlers = listOf(entry?.hooks);
      return handlers.flatMap((handler, index) =>
        handler && isOurs(handler) ? [{ event, group, index, handler }] : [],
      );
    }),
  );
}

function listOf(value: unknown): (Record<string, unknown> | null)[] {
  return Array.isArray(value) ? value : [];
}
