import * as v from 'valibot';
import type { Change, ObservationRecord, SessionRecord } from '../memory/records.ts';
import { clip, counted } from '../memory/text.ts';
import { labelOf, lineOf, type Marks, titleOf } from '../recall/describe.ts';
import { framed, quote, quoteBlock } from '../recall/quote.ts';
import { successorOf } from '../recall/superseded.ts';
import { summaryOf } from '../store/browse.ts';
import { selectBodies } from '../store/records.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { ANSWER_BUDGET, type Call, marksFor, recordInProject, type Tool, tool } from './tool.ts';

const READ_ON_SIZE = 120;

export const getTool: Tool = tool({
  name: 'get',
  title: 'Read memories',
  description:
    'Read memories whole, by the ids that `search`, `failures` or a <jotkeep-memory> block gave. Each comes with what ' +
    'happened just before and after it, and says if its files have since changed or a newer memory has replaced it.',
  input: v.object({
    ids: v.pipe(v.array(v.pipe(v.string(), v.maxLength(40))), v.minLength(1), v.maxLength(4)),
    offset: v.optional(
      v.pipe(v.number(), v.integer(), v.minValue(0), v.description('Where to read on from, in a long memory.')),
      0,
    ),
  }),
  answer(call, { ids, offset }): string {
    const items = ids
      .map((id) => recordInProject(call, id))
      .map((record) => ({ record, supersededBy: successorOf(call.memory.store, record)?.id }));
    const marks = marksFor(call, items);
    let room = ANSWER_BUDGET - framed('', []).length;
    const pages = items.map(({ record }, index) => {
      const page = pageOf(call, record, marks[index] ?? {}, offset, Math.floor(room / (items.length - index)) - 1);
      room -= page.length + 1;
      return page;
    });
    return framed('', pages);
  },
});

function pageOf({ memory, now }: Call, record: Searchable, marks: Marks, offset: number, room: number): string {
  const line = (one: Searchable, itsMarks?: Marks): string =>
    lineOf(one, `${labelOf(one)} ${quote(titleOf(one), 100)}`, now.toISOString(), itsMarks);
  const branch = 'branch' in record && record.branch ? `\nBranch: ${quote(record.branch, 80)}` : '';
  const asked = record.kind === 'response' && record.prompt ? `\nIn answer to: ${quote(record.prompt, 240)}` : '';
  const head = `${line(record, marks)}${branch}${asked}`;
  const around = (side: 'Before' | 'After'): string[] =>
    neighboursOf(memory.store, record, side, room > 4000 ? 3 : 1).map((one) => `\n${side} ${line(one)}`);
  const tail = offset === 0 ? [...around('Before'), ...around('After')].join('') : '';
  return `${head}\n${passageOf(textOf(memory.store, record), offset, room - head.length - tail.length - 1)}${tail}`;
}

/** Quoting makes a text longer, by how much only trying tells. */
function passageOf(text: string, offset: number, room: number): string {
  for (let length = room; ; length = Math.floor(length * 0.9)) {
    const part = text.slice(offset, offset + Math.max(2, length)).replace(/[\ud800-\udbff]$/, '');
    const quoted = quoteBlock(part);
    if (quoted.length > room - READ_ON_SIZE && length > 2) continue;
    const end = offset + part.length;
    if (end >= text.length) return quoted;
    return `${quoted}\n${counted(text.length - end, 'more character')}: \`get\` this id alone with offset ${end}.`;
  }
}

function neighboursOf(store: Store, record: Searchable, side: 'Before' | 'After', count: number): Searchable[] {
  if (record.kind === 'note' || record.kind === 'session') return [];
  const [compared, order] = side === 'Before' ? ['<', 'DESC'] : ['>', 'ASC'];
  const sql = `SELECT body FROM records INDEXED BY records_by_session WHERE session_id = ?
    AND kind IN ('prompt', 'response', 'observation') AND type IS NOT 'discovery'
    AND (created_at, id) ${compared} (?, ?) ORDER BY created_at ${order}, id ${order} LIMIT ?`;
  const nearest = selectBodies<Searchable>(store, sql, record.session_id, record.created_at, record.id, count);
  return side === 'Before' ? nearest.reverse() : nearest;
}

function textOf(store: Store, record: Searchable): string {
  if (record.kind === 'session') return sessionText(store, record);
  return record.kind === 'observation' ? observationText(record) : record.text;
}

function observationText(record: ObservationRecord): string {
  const { command, files, choice, reason, detail, fix, attempts = [], recurrence } = record;
  const changeText = ({ title, diff, command: ran }: Change): string => [title, diff ?? ran].filter(Boolean).join('\n');
  return fields([
    ['Command', command],
    ['Files', files.join(', ')],
    ['Seen', recurrence > 1 && counted(recurrence, 'time')],
    ['Choice', choice],
    ['Reason', reason !== detail && reason],
    ['Detail', detail],
    ['Fix', fix && [fix.summary, fix.command, ...fix.changes.map(changeText)].filter(Boolean).join('\n')],
    ['Did not work', attempts.map(changeText).join('\n')],
  ]);
}

function sessionText(store: Store, { session_id, goal, plan }: SessionRecord): string {
  const { files_changed, checks, open_failures, decisions } = summaryOf(store, session_id);
  const mentions = (list: typeof decisions): string =>
    list.map(({ id, title }) => `\n[${id}] ${clip(title, 120)}`).join('');
  return fields([
    ['Goal', goal],
    ['Plan', plan.map(({ item, status }) => `\n${status}: ${item}`).join('')],
    ['Files changed', files_changed.join(', ')],
    ['Checks', checks.passed + checks.failed > 0 && `${checks.passed} passed, ${checks.failed} failed`],
    ['Open failures', mentions(open_failures)],
    ['Decisions', mentions(decisions)],
  ]);
}

function fields(pairs: [name: string, value: string | false | null | undefined][]): string {
  return pairs.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join('\n');
}
