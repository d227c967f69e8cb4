/** Calls as the model made them, and as it was answered. That is all that hooks and older transcripts tell. */

import type { FileEdit, Outcome, ToolAction, ToolCall } from '../../memory/events.ts';
import { exited, mcpAction, mcpText } from '../calls.ts';
import { answeredQuestions, todoList } from '../plans.ts';
import { field, jsonIn, textField, textsOf } from '../shape.ts';
import { editsOfPatch } from './patch.ts';

const SHELLS: readonly string[] = ['Bash', 'shell', 'shell_command', 'exec_command', 'container.exec'];

const REFUSAL =
  /^[^\n]{0,200}\b(?:rejected by user|aborted by user|user (?:rejected|cancell?ed) MCP)|^(?:patch rejected|aborted$)/;
const REJECTION =
  /^(?:Script error:\n)?(?:apply_patch verification failed|failed to parse function arguments|unsupported (?:custom tool )?call)/;
const HEADER =
  /^(?:(?:Chunk ID|Wall time|Exit code|Process|Original token count|Total output lines|Script)\b.*\n)+Output:\n?/;

/** The script in `bash -lc SCRIPT` and its kin, or else the words as they are. */
export function commandOf(words: unknown): string {
  const all = textsOf(words);
  return (/^(?:-l?c|-Command|\/c)$/i.test(all.at(-2) ?? '') ? all.at(-1) : all.join(' ')) ?? '';
}

export function editAction(edits: FileEdit[], { status }: Outcome): ToolAction {
  if (status !== 'error' && status !== 'refused') return { type: 'edit', edits };
  return { type: 'edit', edits: edits.map(({ path }) => ({ path, change: 'update', diff: '' })) };
}

export function isRefusal(output: string): boolean {
  return REFUSAL.test(output.slice(0, 300));
}

/** A hook's output has no header, so there the status of a command is unknown. */
export function outcomeOf(answer: unknown): Outcome & { processId?: string } {
  const text = mcpText(answer);
  const wrapped = text.startsWith('{"output":') ? jsonIn(text) : undefined;
  const wrappedCode = field(field(wrapped, 'metadata'), 'exit_code');
  if (typeof wrappedCode === 'number') return exited(wrappedCode, textField(wrapped, 'output') ?? '');

  const header = HEADER.exec(text.slice(0, 1000))?.[0] ?? '';
  const output = text.slice(header.length).trim();
  const code = /^(?:Exit code:|Process exited with code) (-?\d+)/m.exec(header)?.[1];
  if (code !== undefined) return exited(Number(code), output);
  const processId = /^Process running with session ID (\d+)/m.exec(header)?.[1];
  if (processId) return { status: 'background', output, processId };
  if (isRefusal(output)) return { status: 'refused', output };
  if (REJECTION.test(output)) return { status: 'error', output, invalid: true };
  const failed = header.startsWith('Script failed') || field(answer, 'isError') === true;
  return { status: failed ? 'error' : 'unknown', output };
}

export function toolCall(id: string, tool: string, input: unknown, told: Outcome): ToolCall {
  const action = actionOf(tool, input, told) ?? { type: 'other' };
  if (action.type === 'shell' || (told.status !== 'unknown' && told.status !== 'ok'))
    return { id, tool, action, outcome: told };
  return { id, tool, action, outcome: { status: 'ok', output: action.type === 'mcp' ? told.output : '' } };
}

function actionOf(tool: string, input: unknown, outcome: Outcome): ToolAction | undefined {
  if (tool.startsWith('mcp__')) return mcpAction(tool, input);
  if (tool === 'update_plan') return todoList(field(input, 'plan'), 'step');
  if (tool.endsWith('request_user_input')) {
    const replies = field(jsonIn(outcome.output), 'answers');
    return answeredQuestions(field(input, 'questions'), ({ id = '' }) => ({
      answer: textsOf(field(field(replies, id), 'answers')).join(', '),
    }));
  }
  if (tool !== 'apply_patch' && !SHELLS.includes(tool)) return undefined;
  const command = commandOf(field(input, 'command') ?? field(input, 'cmd') ?? field(input, 'input') ?? input);
  if (tool === 'apply_patch' || /^apply_?patch\s/.test(command)) {
    return editAction(editsOfPatch(command), outcome);
  }
  return command ? { type: 'shell', command } : undefined;
}
