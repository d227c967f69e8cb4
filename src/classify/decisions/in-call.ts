import type { ToolCall } from '../../memory/events.ts';
import type { Finding } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { decisionsInResponse } from './in-response.ts';

/** Text that a shell command writes. */
export interface Written {
  kind: 'commit' | 'pull-request' | 'document';
  text: string;
  path?: string;
}

export function decisionsInCall({ action, outcome }: ToolCall, written: Written[]): Finding[] {
  if (outcome.status === 'error' || outcome.status === 'refused') return [];
  if (action.type !== 'question') return decisionsInResponse(written.map(({ text }) => text).join('\n\n'));
  return action.answers.map(({ question, answer, reason }, index) => ({
    scope: 'call',
    key: `decision-${index}`,
    content: {
      type: 'decision',
      title: oneLine(`${question} ${answer}`, 100),
      detail: oneLine(reason ?? '', 600),
      files: [],
      rule: 'decision.answer',
      evidence: oneLine(question, 200),
      choice: oneLine(answer, 300),
    },
  }));
}
