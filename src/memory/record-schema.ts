/** The shape of a record that comes from outside: an export, or another machine. Unknown fields are dropped. */

import * as v from 'valibot';
import { LIMITS } from './limits.ts';
import { HOST_NAMES, IMPORTANCE, type ObservationType, type WholeRecord } from './records.ts';

const id = v.pipe(v.string(), v.regex(/^[0-9a-z]{12,64}$/));
const name = v.pipe(v.string(), v.nonEmpty(), v.maxLength(4096), v.regex(/^\P{Cc}*$/u));
const text = v.pipe(v.string(), v.maxLength(LIMITS.textLength));
const texts = v.optional(v.array(text), () => []);
const maybeText = v.optional(v.nullable(text), null);
const count = v.pipe(v.number(), v.integer(), v.minValue(0));
const isTime = (value: string): boolean => /^\d{4}-\d\d-\d\dT/.test(value) && !Number.isNaN(Date.parse(value));
const time = v.pipe(
  v.string(),
  v.check(isTime),
  v.transform((value) => new Date(value).toISOString()),
);
const moment = v.pipe(
  v.string(),
  v.regex(/^[\d-]{10}T[\d:.]{12}Z(?:#\d+)?$/),
  v.check((value) => isTime(value.slice(0, 24))),
);

const base = { id, project: name, session_id: name, created_at: time, author: v.optional(name) };
const seen = {
  host: v.optional(v.picklist(HOST_NAMES), 'claude'),
  source: v.optional(v.picklist(['hook', 'transcript']), 'transcript'),
  branch: maybeText,
};
const captured = { ...seen, commit: v.optional(v.nullable(v.pipe(v.string(), v.regex(/^[0-9a-f]{7,64}$/))), null) };

const quotation = { session_id: v.optional(name), record_id: v.optional(id) };
const change = v.object({
  tool_use_id: name,
  ...quotation,
  title: text,
  files: texts,
  diff: v.optional(text),
  command: v.optional(text),
});
const fix = v.nullable(v.object({ summary: text, changes: v.array(change), command: v.optional(text), ...quotation }));

const content = {
  type: v.picklist(Object.keys(IMPORTANCE) as ObservationType[]),
  title: text,
  detail: text,
  files: texts,
  rule: v.optional(text, ''),
  evidence: v.optional(text, ''),
  passed: v.optional(v.boolean()),
  check: v.optional(
    v.object({
      kind: v.picklist(['test', 'build', 'types', 'lint']),
      runner: text,
      passed_count: v.optional(count),
      failed_count: v.optional(count),
      failing_tests: texts,
    }),
  ),
  choice: v.optional(text),
  reason: v.optional(text),
  slip: v.optional(v.boolean()),
  command: v.optional(text),
};

const occurrence = v.object({
  session_id: name,
  tool_use_id: name,
  moment,
  ...captured,
  author: v.optional(name),
  content: v.object({ ...content, type: v.literal('failed_attempt') }),
  run: v.nullable(v.object({ command: text, families: texts, scope: texts, succeeded: v.boolean() })),
  resolved: v.nullable(moment),
  fix,
  attempts: v.array(change),
});

const mentions = v.optional(v.array(v.object({ id, title: text })), () => []);

const record: v.GenericSchema<unknown, WholeRecord> = v.variant('kind', [
  v.object({ ...base, kind: v.literal('forgotten') }),
  v.object({ ...base, kind: v.literal('note'), text, supersedes: v.optional(id) }),
  v.object({ ...base, ...captured, kind: v.literal('prompt'), text }),
  v.object({
    ...base,
    ...captured,
    kind: v.literal('response'),
    message_uuid: maybeText,
    origin: v.picklist(['final', 'mid_turn', 'plan', 'subagent']),
    verdict: v.picklist(['save', 'ask', 'skip']),
    score: v.number(),
    signals: v.array(v.object({ name: text, points: v.number(), evidence: text })),
    title: text,
    text,
    prompt: maybeText,
    prompt_id: v.optional(v.nullable(id), null),
    saved_by_user_at: v.optional(time),
    file: maybeText,
    file_digests: v.optional(v.record(name, id)),
  }),
  v.object({
    ...base,
    ...captured,
    ...content,
    kind: v.literal('observation'),
    importance: count,
    tool_use_ids: v.array(name),
    recurrence: count,
    response_id: v.optional(id),
    title_id: v.optional(id),
    fingerprint: v.optional(name),
    status: v.optional(v.picklist(['open', 'resolved'])),
    last_seen_at: v.optional(time),
    fix: v.optional(fix),
    attempts: v.optional(v.array(change)),
    occurrences: v.optional(v.array(occurrence)),
  }),
  v.object({
    ...base,
    ...seen,
    kind: v.literal('session'),
    folder: v.optional(text, ''),
    goal: maybeText,
    goal_id: v.optional(v.nullable(id), null),
    plan: v.array(v.object({ item: text, status: v.picklist(['pending', 'in_progress', 'completed']) })),
    updated_at: time,
    files_changed: texts,
    checks: v.optional(v.object({ passed: count, failed: count }), () => ({ passed: 0, failed: 0 })),
    open_failures: mentions,
    decisions: mentions,
  }),
]);

/** Throws an error that names the field at fault, and never quotes its value, which has not been redacted. */
export function parseRecord(value: unknown): WholeRecord {
  const result = v.safeParse(record, value, { abortEarly: true });
  if (result.success) return result.output;
  throw new Error(`not a valid record: check its ${v.getDotPath(result.issues[0]) ?? 'shape'}`);
}

export function looksLikeRecord(value: unknown): boolean {
  return v.is(v.looseObject({ id: v.string(), kind: v.string(), project: v.string(), created_at: v.string() }), value);
}
