import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import type { Occasion } from '../../memory/events.ts';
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
import { field, listField, shape, textField, textsOf } from '../shape.ts';
import { recentRows } from '../tail.ts';
import { neverRan } from './outcomes.ts';
import { typedText } from './prompts.ts';
import { readNotifications } from './tasks.ts';
import type { ToolUse } from './tool-use.ts';
import { readToolUse } from './tools.ts';

const batchPayload = shape(() => v.object({ tool_calls: v.array(v.unknown()) }));

/**
 * What a compaction hook prints reaches the model, and context on a stop would start another turn.
 * `install` wires no batch or compaction hook. They are read for those who wire them themselves.
 */
export const CLAUDE_EVENTS: Readonly<Record<string, HookEvent>> = {
  SessionStart: { read: readSessionStart, carries: ['notice', 'context'] },
  UserPromptSubmit: { read: readPromptOrNotification, carries: ['notice', 'context', 'answer'] },
  // This one runs in the background, from where a notice goes to the model and not to the user.
  PostToolUse: { read: (payload, occasion) => readTool(payload, occasion, false), carries: ['context'] },
  PostToolUseFailure: {
    read: (payload, occasion) => readTool(payload, occasion, true),
    carries: ['notice', 'context'],
  },
  PostToolBatch: { read: readBatch, carries: ['context'] },
  Stop: { read: readStop, carries: ['notice'] },
  StopFailure: silent('stop'),
  Interrupt: silent('stop'),
  SubagentStart: { read: readSubagentStart, carries: ['context'] },
  SubagentStop: { read: (payload) => (isHostsOwn(payload) ? null : readSubagentStop(payload)), carries: ['notice'] },
  PreCompact: silent('compact'),
  PostCompact: silent('compact'),
  SessionEnd: silent('session-end'),
};

function readPromptOrNotification(payload: unknown): Reading {
  const { trigger, happenings } = readPrompt(payload, typedText);
  return { trigger, happenings: [...readNotifications(textField(payload, 'prompt') ?? ''), ...happenings] };
}

function toolUseOf(payload: unknown, { at, agentId }: Occasion, failed: boolean): ToolUse {
  const { tool_name: tool, tool_input: input, tool_response: result, ...told } = toolPayload.parse(payload);
  const id =
    told.tool_use_id || recordedCallId(told.transcript_path, tool, input) || madeUpCallId(at, tool, input, result);
  const use = { id, tool, input, failed, inSubagent: agentId !== undefined };
  if (!failed) return { ...use, result };
  return {
    ...use,
    text: textField(payload, 'error') ?? textsOf(result).join('\n'),
    refused: field(payload, 'is_interrupt') === true,
  };
}

/** The id of the transcript's newest such call, so that reading the transcript later does not store it again. */
function recordedCallId(transcript: string | undefined, tool: string, input: unknown): string | undefined {
  for (const row of recentRows(transcript, '"tool_use"')) {
    const use = listField(field(row, 'message'), 'content').findLast(
      (block) => field(block, 'name') === tool && isDeepStrictEqual(field(block, 'input'), input),
    );
    if (use) return textField(use, 'id');
  }
  return undefined;
}

function readTool(payload: unknown, occasion: Occasion, failed: boolean): Reading {
  return { trigger: { type: 'tool' }, happenings: readToolUse(toolUseOf(payload, occasion, failed)) };
}

/** A batch has no error flags. It adds only the calls that never ran, for which no other hook fires. */
function readBatch(payload: unknown, occasion: Occasion): Reading {
  const calls = batchPayload
    .parse(payload)
    .tool_calls.filter((call) => neverRan(textField(call, 'tool_response') ?? ''));
  return {
    trigger: { type: 'tool' },
    happenings: calls.flatMap((call) => readToolUse(toolUseOf(call, occasion, true))),
  };
}

function readStop(payload: unknown, { agentId }: Occasion): Reading {
  const text = lastMessageOf(payload);
  return { trigger: { type: 'stop' }, happenings: responsesOf(text, agentId ? 'subagent' : 'final') };
}

/** The host's own agents, which write a compaction's summary or suggest a prompt, have no type. */
function isHostsOwn(payload: unknown): boolean {
  return field(payload, 'agent_type') === '';
}

function readSubagentStart(payload: unknown): Reading | null {
  return isHostsOwn(payload) ? null : { trigger: { type: 'subagent-start' } };
}
