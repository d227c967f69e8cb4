import type { PlanStep } from '../../memory/events.ts';
import type { PlanStatus } from '../../memory/records.ts';

export const REFERENCE_LIST: string = 'references';

const READ_LENGTH = 50_000;
const REFERENCE = /\b[A-Z][A-Z0-9]{0,9}-\d{1,6}(?![\w-]|\.\d)/g;
/** Names of standards, which look like references. */
const STANDARD = /^(?:UTF|SHA|ISO|AES|RSA|CRC|CVE|RFC|PEP|GPT|HTTP|TLS)-/;
/** The status has to end its clause: "P1-002: complete rewrite needed" reports none. */
const STATUS_AFTER =
  /^[\s*:|=([\]—–>→-]{0,8}(?:is |now |status: )*(?:([✅✓✔])|(?:(done|completed?|finished|closed|resolved|pass(?:ed)?)|(in[ _-]progress|started|wip)|pending|to ?do|not started|blocked)(?= ?(?:$|[^\w\s?'-]|- |(?:and|in|by|at|on) )))/i;
const TICK_BEFORE = /(?:[✅✓✔]\ufe0f?|\[[xX]\])[ *]{0,3}$/;

/** The items that a text names together with a status, such as `P1-002: done`. */
export function referencesIn(output: string): PlanStep[] {
  const text = output.slice(0, READ_LENGTH);
  const steps = new Map<string, PlanStep>();
  for (const { 0: key, index } of text.matchAll(REFERENCE)) {
    const [after = ''] = text.slice(index + key.length, index + key.length + 48).split('\n', 1);
    const status = TICK_BEFORE.test(text.slice(Math.max(0, index - 6), index)) ? 'completed' : statusIn(after);
    if (status && !STANDARD.test(key)) steps.set(key, { key, item: key, status });
  }
  return [...steps.values()];
}

/** The reference that an item's text begins with or holds, if any. */
export function referenceOf(item: string): string | undefined {
  return item.match(REFERENCE)?.[0];
}

function statusIn(after: string): PlanStatus | undefined {
  const [stated, tick, done, begun] = STATUS_AFTER.exec(after.trimEnd()) ?? [];
  if (tick || done) return 'completed';
  if (begun) return 'in_progress';
  return stated ? 'pending' : undefined;
}
