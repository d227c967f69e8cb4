/** A made-up session, step by step, with each tool call in the shape that Claude Code gives it. */

import type { PlanStatus } from '../../memory/records.ts';

export interface Call {
  type: 'call';
  tool: string;
  /** How the call is shown. */
  caption: string;
  input: Record<string, unknown>;
  result?: Record<string, unknown>;
  error?: string;
}

export type Beat = Call | { type: 'prompt' | 'remark' | 'answer'; text: string };

export interface Scene {
  daysAgo: number;
  beats: Beat[];
}

export const prompt = (text: string): Beat => ({ type: 'prompt', text });
/** What the assistant says on its way to a tool call. */
export const remark = (text: string): Beat => ({ type: 'remark', text });
export const answer = (text: string): Beat => ({ type: 'answer', text });

function call(tool: string, subject: string, input: Call['input'], result: Call['result']): Call {
  return { type: 'call', tool, caption: `${tool} ${subject}`, input, result };
}

export function runs(command: string, stdout: string): Call {
  return call('Bash', command, { command }, { stdout, stderr: '', interrupted: false });
}

export function fails(command: string, output: string): Call {
  return { ...call('Bash', command, { command }, undefined), error: `Exit code 1\n${output}` };
}

export function reads(filePath: string, content: string): Call {
  return call('Read', filePath, { file_path: filePath }, { type: 'text', file: { filePath, content } });
}

export function creates(filePath: string, content: string): Call {
  const result = { type: 'create', filePath, content, structuredPatch: [], originalFile: null };
  return call('Write', filePath, { file_path: filePath, content }, result);
}

export function edits(filePath: string, before: string, after: string): Call {
  const lines = `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}`.split('\n');
  const input = { file_path: filePath, old_string: before, new_string: after };
  return call('Edit', filePath, input, { filePath, structuredPatch: [{ lines }] });
}

/** The user picks the first of the options. */
export function asks(question: string, options: Record<string, string>): Call {
  const listed = Object.entries(options).map(([label, description]) => ({ label, description }));
  const input = { questions: [{ question, options: listed }], answers: { [question]: listed[0]?.label } };
  return { ...call('AskUserQuestion', '', input, input), caption: `Ask ${question}` };
}

export function plans(items: Record<string, PlanStatus>): Call {
  const todos = Object.entries(items).map(([content, status]) => ({ content, status }));
  return { ...call('TodoWrite', '', { todos }, { newTodos: todos }), caption: 'Update the plan' };
}
