import type { Happening, Occasion } from '../../memory/events.ts';
import { called } from '../calls.ts';
import {
  type HookEvent,
  lastMessageOf,
  madeUpCallId,
  type Reading,
  readPrompt,
  readSessionStart,
  readSubagentStop,
  silent,
  toolPayload,
} from '../hook-payload.ts';
import { responsesOf } from '../said.ts';
import { field, textField } from '../shape.ts';
import { recentRows } from '../tail.ts';
import { callOfItem, folderOfItem } from './items.ts';
import { typedText } from './messages.ts';
import { outcomeOf, toolCall } from './tools.ts';

export const CODEX_EVENTS: Readonly<Record<string, HookEvent>> = {
  SessionStart: { read: readSessionStart, carries: ['notice', 'context'] },
  UserPromptSubmit: {
    // A subagent's prompt is its parent's work.
    read: (payload, { agentId }) => (agentId ? null : readPrompt(payload, typedText)),
    carries: ['notice', 'context', 'answer'],
  },
  PostToolUse: { read: readTool, carries: ['notice', 'context'] },
  Stop: {
    read: (payload) => ({ trigger: { type: 'stop' }, happenings: responsesOf(lastMessageOf(payload), 'final') }),
    carries: ['notice'],
  },
  Interrupt: silent('stop'),
  SubagentStart: { read: () => ({ trigger: { type: 'subagent-start' } }), carries: ['context'] },
  SubagentStop: { read: readSubagentStop, carries: ['notice'] },
  PreCompact: silent('compact'),
  PostCompact: silent('compact'),
  SessionEnd: silent('session-end'),
};

function readTool(payload: unknown, { at }: Occasion): Reading {
  const { tool_name: tool, tool_input: input, tool_response: answer, ...told } = toolPayload.parse(payload);
  // A patch given to the shell has an id of its own here, and only the shell call's in the transcript.
  const id = textField(payload, 'parent_tool_use_id') || told.tool_use_id || madeUpCallId(at, tool, input, answer);
  const call = recordedCall(told.transcript_path, id) ?? called(toolCall(id, tool, input, outcomeOf(answer)));
  return { trigger: { type: 'tool' }, happenings: [call] };
}

/** The payload has no exit code, and only the last of a slow command's output. The transcript has both by now. */
function recordedCall(transcript: string | undefined, id: string): Happening | undefined {
  for (const row of recentRows(transcript, `"id":${JSON.stringify(id)}`)) {
    const item = field(field(row, 'payload'), 'item');
    const call = callOfItem(item);
    if (call?.id === id) return called(call, folderOfItem(item));
  }
  return undefined;
}
