import type * as v from 'valibot';
import type { Memory } from '../capture/memory.ts';
import { UserError } from '../memory/errors.ts';
import { lineOf, type Marks } from '../recall/describe.ts';
import { fitted } from '../recall/quote.ts';
import { stalenessOf } from '../recall/staleness.ts';
import { findRecord } from '../store/browse.ts';
import type { Searchable } from '../store/search-text.ts';

/** No answer is longer than this. */
export const ANSWER_BUDGET: number = 9500;

/** What one call works with. The tools see one project, the one that the agent is working in. */
export interface Call {
  memory: Memory;
  project: string;
  folder: string;
  root: string;
  branch: string | null;
  now: Date;
}

export interface Tool<Input extends v.GenericSchema = v.GenericSchema> {
  name: string;
  title: string;
  description: string;
  input: Input;
  writes?: true;
  answer(call: Call, input: v.InferOutput<Input>): string;
}

export function tool<Input extends v.GenericSchema>(definition: Tool<Input>): Tool {
  return definition;
}

interface Listed {
  record: Searchable;
  says: string;
  supersededBy?: string;
}

export function marksFor({ memory, root, branch }: Call, items: Omit<Listed, 'says'>[]): Marks[] {
  const records = items.map(({ record }) => record);
  const stale = stalenessOf(memory.store, records, root, branch);
  return items.map(({ record, supersededBy }) => ({ supersededBy, ...stale.get(record.id) }));
}

export function listing(call: Call, preface: string, items: Listed[], marks: Marks[]): string {
  const now = call.now.toISOString();
  const lines = items.map(({ record, says }, index) => ({ line: lineOf(record, says, now, marks[index]) }));
  return fitted(preface, lines, ANSWER_BUDGET).text;
}

/** Takes an id as it is shown, with or without its brackets. */
export function recordInProject({ memory, project }: Call, id: string): Searchable {
  const record = findRecord(memory.store, id.replace(/[[\]]/g, '')) as Searchable;
  if (record.project === project) return record;
  throw new UserError(`${record.id} belongs to another project.`, 'The user can read it with `jotkeep show`.');
}
