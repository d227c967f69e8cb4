import * as v from 'valibot';
import type { ObservationRecord } from '../memory/records.ts';
import { failureInFull, labelOf } from '../recall/describe.ts';
import { search } from '../recall/search.ts';
import { listFailures } from '../store/browse.ts';
import { listing, marksFor, type Tool, tool } from './tool.ts';

/** Enough to be left with a page after those of the other status are dropped. */
const SEARCHED = 100;

export const failuresTool: Tool = tool({
  name: 'failures',
  title: 'List failures',
  description:
    'Commands and checks that have failed in this project, each with how it was fixed and what did not work. Use it ' +
    'before you debug an error, to see whether it is known, or to learn what is still broken.',
  input: v.object({
    query: v.optional(v.pipe(v.string(), v.description('An error message or a few words. Omit it for the latest.'))),
    status: v.optional(v.picklist(['open', 'resolved'])),
    limit: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(20)), 6),
  }),
  answer(call, { query, status, limit }): string {
    const { store } = call.memory;
    const { project } = call;
    const found = query?.trim()
      ? (search(store, { text: query, project, type: 'failed_attempt', limit: SEARCHED }) as ObservationRecord[])
      : listFailures(store, { project, status, limit });
    const items = found
      .filter((record) => !record.slip && (!status || record.status === status))
      .slice(0, limit)
      .map((record) => ({ record, says: `${labelOf(record)} ${failureInFull(record)}` }));
    if (items.length === 0) return 'No such failure is remembered in this project.';
    return listing(call, '`get` gives the whole error.', items, marksFor(call, items));
  },
});
