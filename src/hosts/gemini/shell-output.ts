import type { Outcome } from '../../memory/events.ts';
import { exited } from '../calls.ts';

/** The lines that may follow a command's output, from the last one up. */
const FOOTER: readonly string[] = [
  'Process Group PGID: ',
  'Background PIDs: ',
  'Signal: ',
  'Exit Code: ',
  'Error: (none)',
];

/** A command that failed is still a successful call, with its exit code at the end of the text. */
export function shellOutcome(text: string, display: unknown): Outcome {
  if (/^Command (?:moved to|is running in) background/.test(text)) return { status: 'background', output: '' };
  if (text.startsWith('Command was automatically cancelled')) return { status: 'error', output: text };
  const lines = text.split('\n');
  const [, , signal = '', code] = FOOTER.map((lead) =>
    lines.at(-1)?.startsWith(lead) ? lines.pop()?.slice(lead.length) : undefined,
  );
  const told = lines.join('\n').replace(/^(?:Command: [\s\S]*?\n)?Output: (?:\(empty\)$)?/, '');
  // A long output is cut short for the model, but only after the hook has seen it whole.
  const output = text.startsWith('Output too large') && typeof display === 'string' ? display : told;
  return /^(?:[1-9]|SIG)/.test(signal) ? { status: 'error', output } : exited(Number(code) || 0, output);
}
