/** The one mapping of Claude Code's tools, for hooks and transcripts alike. */

import type { Happening, Outcome, ToolAction } from '../../memory/events.ts';
import { called, mcpAction, mcpText } from '../calls.ts';
import { withoutElements } from '../markup.ts';
import { answeredQuestions, statusOf, todoList } from '../plans.ts';
import { promptsOf, responsesOf } from '../said.ts';
import { entry, field, textField, textsOf } from '../shape.ts';
import { fileEditOf, shellEditsOf } from './edits.ts';
import { failureOf, feedbackOf, shellOutcome, tellsOfFailure } from './outcomes.ts';
import { fileSearch, listedLines, webFetch, webSearch } from './searches.ts';
import { type CallOfTask, readPolledTask } from './tasks.ts';
import type { ToolUse } from './tool-use.ts';

interface Tool {
  /** Nothing when the input is not what the tool takes. */
  action?(use: ToolUse): ToolAction | undefined;
  /** Of a call that the host does not count as failed. By default it has no output worth keeping. */
  outcome?(use: ToolUse): Outcome;
  /** What else the call brought to light. */
  besides?(use: ToolUse, callOfTask?: CallOfTask): Happening[];
}

const SHELL: Tool = { action: shell, outcome: shellOutcome };
const EDIT: Tool = { action: edit };
const FILE_SEARCH: Tool = { action: fileSearch, outcome: (use) => succeeded(listedLines(use).join('\n')) };
const SUBAGENT: Tool = { besides: subagentReport };
const TASK_POLL: Tool = { besides: ({ result }, callOfTask) => readPolledTask(result, callOfTask) };
const MCP: Tool = {
  action: ({ tool, input }) => mcpAction(tool, input),
  outcome: ({ result, text }) => succeeded(mcpText(result ?? text)),
};

const TOOLS: Readonly<Record<string, Tool>> = {
  Bash: SHELL,
  PowerShell: SHELL,
  Read: { action: read },
  NotebookRead: { action: read },
  Write: EDIT,
  Edit: EDIT,
  MultiEdit: EDIT,
  NotebookEdit: EDIT,
  Grep: FILE_SEARCH,
  Glob: FILE_SEARCH,
  WebSearch: { action: webSearch },
  WebFetch: { action: webFetch, outcome: ({ result, text }) => succeeded(textField(result, 'result') ?? text ?? '') },
  TodoWrite: { action: ({ input }) => todoList(field(input, 'todos'), 'content') },
  TaskCreate: { action: taskChange },
  TaskUpdate: { action: taskChange },
  AskUserQuestion: { action: question },
  ExitPlanMode: {
    action: (use) => ({ type: 'plan', text: planOf(use) }),
    besides: (use) => responsesOf(planOf(use), use.inSubagent ? 'subagent' : 'plan'),
  },
  Agent: SUBAGENT,
  Task: SUBAGENT,
  TaskOutput: TASK_POLL,
  BashOutput: TASK_POLL,
};

export function readToolUse(told: ToolUse, callOfTask?: CallOfTask): Happening[] {
  const use = withPlainFailure({ ...told, text: told.text && withoutElements(told.text, ['system-reminder']).trim() });
  const tool = use.tool.startsWith('mcp__') ? MCP : entry(TOOLS, use.tool);
  const action = tool?.action?.(use) ?? { type: 'other' };
  const outcome = use.failed
    ? failureOf(use)
    : (tool?.outcome?.(use) ?? succeeded(typeof use.result === 'string' ? use.result : ''));
  return [
    ...(tool?.besides?.(use, callOfTask) ?? []),
    called({ id: use.id, tool: use.tool, action, outcome }),
    ...promptsOf(use.feedback ?? feedbackOf(outcome)),
  ];
}

function withPlainFailure(use: ToolUse): ToolUse {
  const { tool, text, result } = use;
  const hasFailed = text === undefined && typeof result === 'string' && tellsOfFailure(tool, result.trim());
  return hasFailed ? { ...use, failed: true, text: result.trim(), result: undefined } : use;
}

function succeeded(output: string): Outcome {
  return { status: 'ok', output };
}

function shell(use: ToolUse): ToolAction | undefined {
  const command = textField(use.input, 'command');
  if (command === undefined) return undefined;
  return { type: 'shell', command, description: textField(use.input, 'description'), edits: shellEditsOf(use) };
}

function read({ input }: ToolUse): ToolAction | undefined {
  const path = textField(input, 'file_path') ?? textField(input, 'notebook_path');
  return path ? { type: 'read', path } : undefined;
}

function edit(use: ToolUse): ToolAction | undefined {
  const change = fileEditOf(use);
  return change && { type: 'edit', edits: [change] };
}

function taskChange({ tool, input, result, text = '' }: ToolUse): ToolAction | undefined {
  if (field(result, 'success') === false) return undefined;
  const item = textField(input, 'subject');
  const said = typeof result === 'string' ? result : text;
  const key =
    textField(input, 'taskId') ?? textField(field(result, 'task'), 'id') ?? /^Task #(\S+)/.exec(said)?.[1] ?? item;
  const status = tool === 'TaskCreate' ? 'pending' : statusOf(input);
  return key ? { type: 'tasks', whole: false, steps: [{ key, item, status }] } : undefined;
}

function question({ input, result }: ToolUse): ToolAction | undefined {
  const told = (name: string): unknown => field(result, name) ?? field(input, name);
  return answeredQuestions(told('questions'), ({ question }) => ({
    answer: textsOf(field(told('answers'), question)).join(', ') || quotedAnswer(result, question),
    notes: textField(field(told('annotations'), question), 'notes'),
  }));
}

/** The host tells the model `"Which store?"="SQLite"`. */
function quotedAnswer(result: unknown, question: string): string | undefined {
  return typeof result === 'string' ? result.split(`"${question}"="`)[1]?.split('"', 1)[0] : undefined;
}

/** The result has the plan as approved, with any edits of the user's. */
function planOf({ input, result }: ToolUse): string {
  return (textField(result, 'plan') ?? textField(input, 'plan') ?? '').trim();
}

function subagentReport({ input, result, failed }: ToolUse): Happening[] {
  if (failed) return [];
  const blocks = textsOf(typeof result === 'string' ? result : field(result, 'content'));
  // The host may put notes of its own before and after the subagent's words.
  const [notes, tail] = ['harnessNoteCount', 'harnessTailCount'].map((name) => Number(field(result, name)) || 0);
  const brief = textField(input, 'prompt')?.trim();
  return blocks.slice(notes, blocks.length - (tail ?? 0)).flatMap((text) => responsesOf(text, 'subagent', { brief }));
}
