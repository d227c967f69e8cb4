/** To-do lists and questions to the user, which every host models in much the same way. */

import * as v from 'valibot';
import type { Answer, PlanStep, ToolAction } from '../memory/events.ts';
import { entry, maybe, maybeText, shape, textField } from './shape.ts';

const STATUSES: Readonly<Record<string, PlanStep['status']>> = {
  pending: 'pending',
  blocked: 'pending',
  in_progress: 'in_progress',
  completed: 'completed',
  cancelled: 'removed',
  deleted: 'removed',
};

const questionList = shape(() =>
  v.array(
    v.object({
      id: maybeText(),
      question: v.string(),
      options: maybe(v.array(v.object({ label: v.string(), description: maybeText() }))),
    }),
  ),
);

export function statusOf(step: unknown): PlanStep['status'] {
  return entry(STATUSES, textField(step, 'status') ?? '');
}

/** A whole list, whose items have their text under `textName`. */
export function todoList(items: unknown, textName: string): ToolAction | undefined {
  if (!Array.isArray(items)) return undefined;
  const steps = items.flatMap((step) => {
    const item = textField(step, textName);
    return item ? [{ key: item, item, status: statusOf(step) ?? 'pending' }] : [];
  });
  return { type: 'tasks', whole: true, steps };
}

type ReplyTo = (question: { question: string; id?: string }, index: number) => { answer?: string; notes?: string };

export function answeredQuestions(questions: unknown, replyTo: ReplyTo): ToolAction | undefined {
  const answers = questionList.match(questions)?.flatMap(({ id, question, options = [] }, index): Answer[] => {
    const { answer, notes } = replyTo({ question, id }, index);
    if (!answer) return [];
    // Several choices come joined by commas.
    const isChosen = ({ label }: { label: string }): boolean => `, ${answer}, `.includes(`, ${label}, `);
    const reasons = [...options.filter(isChosen).map(({ description }) => description), notes].filter(Boolean);
    const alternatives = options.filter((option) => !isChosen(option)).map(({ label }) => label);
    return [{ question, answer, alternatives, ...(reasons.length > 0 && { reason: reasons.join('\n') }) }];
  });
  return answers && { type: 'question', answers };
}
