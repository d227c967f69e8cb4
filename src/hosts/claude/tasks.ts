/** Work that goes on in the background, and how its end is reported. */

import * as v from 'valibot';
import type { Happening, Outcome } from '../../memory/events.ts';
import { elementText } from '../markup.ts';
import { responsesOf } from '../said.ts';
import { field, maybe, maybeText, shape } from '../shape.ts';
import { tailOf } from '../tail.ts';

/** The id of the call that started a task, where it is known. */
export type CallOfTask = (taskId: string) => string | undefined;

const OPENING = '<task-notification>';
const OUTPUT_BYTES = 16_384;

const polledTask = shape(() =>
  v.object({
    task_id: maybeText(),
    shellId: maybeText(),
    status: v.string(),
    exitCode: maybe(v.number()),
    output: maybeText(),
    stdout: maybeText(),
    stderr: maybeText(),
  }),
);

/** What the task notifications in a message report. Nothing, for any other message. */
export function readNotifications(message: string, callOfTask?: CallOfTask): Happening[] {
  if (!message.trimStart().startsWith(OPENING)) return [];
  return message
    .split(/^\s?<task-notification>(?=\s*<task-id>)/m)
    .flatMap((text) => readNotification(text, callOfTask));
}

function readNotification(text: string, callOfTask?: CallOfTask): Happening[] {
  const [head = ''] = text.split('<result>', 1);
  const [taskId = '', status = '', summary = ''] = ['task-id', 'status', 'summary'].map((name) =>
    elementText(head, name),
  );
  if (summary.startsWith('Agent ')) {
    const end = text.lastIndexOf('</result>');
    if (status !== 'completed' || end < 0) return [];
    const brief = unescaped(summary.slice(summary.indexOf('"') + 1, summary.lastIndexOf('"')));
    return responsesOf(unescaped(text.slice(head.length + '<result>'.length, end)), 'subagent', { brief });
  }
  const callId = elementText(head, 'tool-use-id') ?? callOfTask?.(taskId);
  const code = /exit code (\d{1,10})\)?$/.exec(summary)?.[1];
  const outcome = outcomeOfTask(status, code === undefined ? undefined : Number(code));
  if (!callId || !outcome) return [];
  return [{ kind: 'task-end', callId, outcome: { ...outcome, output: outputOfTask(taskId, head) } }];
}

/** Anyone can type a notification, so the file that it names is read only where the host would have put it. */
function outputOfTask(taskId: string, notification: string): string {
  const path = unescaped(elementText(notification, 'output-file') ?? '');
  const [folder, name] = path.split(/[\\/]/).slice(-2);
  if (folder !== 'tasks' || name !== `${taskId}.output`) return '';
  return tailOf(path, OUTPUT_BYTES)
    .replace(/^\[exited with code -?\d+\]$/m, '')
    .trim();
}

/** The end of a command, as TaskOutput or the older BashOutput saw it. */
export function readPolledTask(result: unknown, callOfTask?: CallOfTask): Happening[] {
  const task = polledTask.match(field(result, 'task') ?? result);
  const callId = task && callOfTask?.(task.task_id ?? task.shellId ?? '');
  const outcome = task && outcomeOfTask(task.status, task.exitCode);
  if (!task || !callId || !outcome) return [];
  const output = [task.output, task.stdout, task.stderr].filter(Boolean).join('\n').trim();
  return [{ kind: 'task-end', callId, outcome: { ...outcome, output } }];
}

function outcomeOfTask(status: string, exitCode: number | undefined): Omit<Outcome, 'output'> | undefined {
  if (status === 'killed' || status === 'stopped') return { status: 'refused' };
  if (status !== 'completed' && status !== 'failed') return undefined;
  return status === 'failed' || exitCode ? { status: 'error', exitCode } : { status: 'ok' };
}

/** Only newer versions escape a notification's text. A raw bracket or ampersand shows that this one did not. */
function unescaped(text: string): string {
  if (/[<>]|&(?!(?:lt|gt|amp);)/.test(text)) return text;
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
