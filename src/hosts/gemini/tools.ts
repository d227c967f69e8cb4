/** The one mapping of Gemini CLI's tools, for hooks and transcripts alike. */

import type { FileEdit, Happening, Outcome, ToolAction } from '../../memory/events.ts';
import { called, mcpAction, mcpText, workingFolder } from '../calls.ts';
import { diffOf, diffOfUnified } from '../diff.ts';
import { withoutElements } from '../markup.ts';
import { answeredQuestions, todoList } from '../plans.ts';
import { promptsOf, responsesOf } from '../said.ts';
import { entry, field, jsonIn, textField } from '../shape.ts';
import { shellOutcome } from './shell-output.ts';

interface ToolUse {
  id: string;
  tool: string;
  input: unknown;
  status: 'ok' | 'error' | 'refused';
  /** What the model was told, or the error. */
  text: string;
  /** What the user was shown. */
  display: unknown;
}

const ACTIONS: Readonly<Record<string, (use: ToolUse) => ToolAction | undefined>> = {
  run_shell_command: shell,
  read_file: read,
  write_file: edit,
  replace: edit,
  glob: (use) => search(use, 'pattern', use.text.split('\n').slice(1)),
  grep_search: grep,
  search_file_content: grep,
  google_web_search: (use) => search(use, 'query', captures(use.text, /^\[\d+\] .*\((https?:[^\s()]+)\)$/gm)),
  web_fetch: (use) => search(use, 'prompt', captures(textField(use.input, 'prompt') ?? '', /(https?:\/\/\S+)/g)),
  write_todos: ({ input }) => todoList(field(input, 'todos'), 'description'),
  ask_user: ({ input, text }) =>
    answeredQuestions(field(input, 'questions'), (_, index) => ({
      answer: textField(field(jsonIn(text), 'answers'), String(index)),
    })),
};

const REFUSAL =
  /^(?:\[Operation Cancelled\]|Command was cancelled by user|Tool execution (?:blocked|denied|for ".*" (?:denied|requires user confirmation))|User (?:denied|did not allow|cancell?ed))/;
const REJECTION =
  /^(?:params[ /]|Could not find an exact match|Failed to edit|No changes to apply|Tool ".*" not found|A secondary check)/;
const PLAN_FEEDBACK = /^Plan rejected\. User feedback: ([\s\S]*?)\n\nThe plan is stored at/;
const REPORT = /^Subagent '.*' finished\.\nTermination Reason: GOAL\nResult:\n/;

export function readToolUse(told: ToolUse, cwd: string): Happening[] {
  const text = withoutElements(told.text, ['hook_context'])
    .replace(/^<\/?untrusted_context>$/gm, '')
    .trim();
  const use = { ...told, text };
  const action = (use.tool.startsWith('mcp_') ? mcp(use) : entry(ACTIONS, use.tool)?.(use)) ?? { type: 'other' };
  const folder = action.type === 'shell' ? workingFolder(cwd, textField(use.input, 'dir_path')) : undefined;
  return [
    ...responsesOf(reportIn(text), 'subagent', { brief: textField(use.input, 'prompt') }),
    called({ id: use.id, tool: use.tool, action, outcome: outcomeOf(use, action) }, folder),
    ...promptsOf(use.tool === 'exit_plan_mode' ? (PLAN_FEEDBACK.exec(text)?.[1] ?? '') : ''),
  ];
}

/** The general-purpose subagent's report is wrapped in JSON. */
function reportIn(text: string): string | undefined {
  if (!REPORT.test(text)) return undefined;
  const report = text.replace(REPORT, '');
  return textField(jsonIn(report), 'response') ?? report;
}

function outcomeOf(use: ToolUse, { type }: ToolAction): Outcome {
  const { status, text: output } = use;
  const start = output.slice(0, 300);
  if (status === 'refused' || ((status === 'error' || type === 'shell') && REFUSAL.test(start))) {
    return { status: 'refused', output };
  }
  if (status === 'error' && type === 'mcp') return { status, output: mcpError(output) };
  if (status === 'error') return { status, output, ...(REJECTION.test(start) && { invalid: true }) };
  if (type === 'shell') return shellOutcome(output, use.display);
  return { status, output: type === 'mcp' || type === 'search' ? output : '' };
}

function shell({ input }: ToolUse): ToolAction | undefined {
  const command = textField(input, 'command');
  return command ? { type: 'shell', command, description: textField(input, 'description') } : undefined;
}

function read({ input }: ToolUse): ToolAction | undefined {
  const path = textField(input, 'file_path') ?? textField(input, 'absolute_path');
  return path ? { type: 'read', path } : undefined;
}

function edit({ input, status, text, display }: ToolUse): ToolAction | undefined {
  const path = textField(display, 'filePath') ?? textField(input, 'file_path');
  if (!path) return undefined;
  if (status !== 'ok') return { type: 'edit', edits: [{ path, change: 'update', diff: '' }] };
  const change: FileEdit['change'] = /^(?:Successfully created|Created new file)/.test(text) ? 'create' : 'update';
  const diff =
    diffOfUnified(textField(display, 'fileDiff') ?? '') ||
    diffOf(textField(input, 'old_string') ?? '', textField(input, 'new_string') ?? textField(input, 'content') ?? '');
  return { type: 'edit', edits: [{ path, change, diff }] };
}

function grep(use: ToolUse): ToolAction | undefined {
  return search(use, 'pattern', captures(use.text, /^File: (.+)$/gm));
}

function search({ input, status }: ToolUse, queryName: string, found: string[]): ToolAction | undefined {
  const query = textField(input, queryName);
  return query ? { type: 'search', query, found: status === 'ok' ? found.filter(Boolean) : [] } : undefined;
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), ([, capture = '']) => capture);
}

/** Named `mcp_<server>_<tool>`. The host, too, takes the server's name to end at the first underscore. */
function mcp({ tool, input }: ToolUse): ToolAction {
  return mcpAction(tool, input, '_');
}

const ENDINGS: Readonly<Record<string, ToolUse['status']>> = { success: 'ok', error: 'error', cancelled: 'refused' };

/** How a recorded call ended. Nothing while it is still to run. */
export function endingOf(call: unknown): ToolUse['status'] | undefined {
  return entry(ENDINGS, textField(call, 'status') ?? '');
}

/** The server's own words, out of the JSON in which the host repeats the whole exchange. */
function mcpError(message: string): string {
  const exchange = message.split(' with response: [', 2)[1]?.slice(0, -1);
  const response = field(field(jsonIn(exchange ?? ''), 'functionResponse'), 'response');
  return mcpText(field(response, 'error') ?? response) || message;
}
