/** Newer transcripts record each finished call as an item, even one that a script of the model's made. */

import { unescape as unescapeQuery } from 'node:querystring';
import * as v from 'valibot';
import type { FileEdit, Outcome, ToolCall } from '../../memory/events.ts';
import { exited, mcpAction, mcpText } from '../calls.ts';
import { diffOf, diffOfUnified } from '../diff.ts';
import { field, maybe, maybeText, shape, textField } from '../shape.ts';
import { commandOf, editAction, isRefusal } from './tools.ts';

const commandItem = shape(() =>
  v.object({
    id: v.string(),
    command: v.union([v.string(), v.array(v.string())]),
    status: maybeText(),
    aggregated_output: maybeText(),
    exit_code: maybe(v.number()),
  }),
);

const fileItem = shape(() =>
  v.object({
    id: v.string(),
    changes: v.record(
      v.string(),
      v.object({ type: v.string(), content: maybeText(), unified_diff: maybeText(), move_path: maybeText() }),
    ),
    status: maybeText(),
    stderr: maybeText(),
  }),
);

const mcpItem = shape(() => v.object({ id: v.string(), server: v.string(), tool: v.string(), status: maybeText() }));

export function callOfItem(item: unknown): ToolCall | undefined {
  switch (field(item, 'type')) {
    case 'CommandExecution':
      return commandCall(item);
    case 'FileChange':
      return fileCall(item);
    case 'McpToolCall':
      return mcpCall(item);
    default:
      return undefined;
  }
}

/** Where a command ran. The item has it as a `file:` address. */
export function folderOfItem(item: unknown): string | undefined {
  const path = textField(item, 'cwd')?.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '');
  return path && unescapeQuery(path);
}

function statusOf(status: string | undefined): Outcome['status'] {
  return status === 'declined' ? 'refused' : status === 'failed' ? 'error' : 'ok';
}

function commandCall(item: unknown): ToolCall {
  const { id, command, status, aggregated_output: output = '', exit_code: code } = commandItem.parse(item);
  const outcome =
    code === undefined || status === 'declined' ? { status: statusOf(status), output } : exited(code, output);
  // Stopped by the host, as at the session's end, or by the model's Ctrl-C.
  if (code === -1 || output.trimEnd().endsWith('^C')) outcome.status = 'refused';
  return { id, tool: 'Bash', action: { type: 'shell', command: commandOf(command) }, outcome };
}

function fileCall(item: unknown): ToolCall {
  const { id, changes, status, stderr = '' } = fileItem.parse(item);
  const edits = Object.entries(changes).map(
    ([path, { type, content = '', unified_diff = '', move_path }]): FileEdit => {
      if (type === 'add') return { path, change: 'create', diff: diffOf('', content) };
      if (type === 'delete') return { path, change: 'delete', diff: '' };
      const diff = diffOfUnified(unified_diff);
      return move_path ? { path, change: 'move', movedTo: move_path, diff } : { path, change: 'update', diff };
    },
  );
  const outcome = { status: statusOf(status), output: stderr };
  return { id, tool: 'apply_patch', action: editAction(edits, outcome), outcome };
}

function mcpCall(item: unknown): ToolCall {
  const { id, server, tool: name, status } = mcpItem.parse(item);
  const tool = `mcp__${server}__${name}`;
  const output = textField(field(item, 'error'), 'message') ?? mcpText(field(item, 'result'));
  const outcome: Outcome = { status: status === 'failed' && isRefusal(output) ? 'refused' : statusOf(status), output };
  return { id, tool, action: mcpAction(tool, field(item, 'arguments')), outcome };
}
