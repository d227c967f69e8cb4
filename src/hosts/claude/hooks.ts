import * as v from 'valibot';
import type { Occasion } from '../../memory/events.ts';
import { type HookEvent, type Reading, readSessionStart } from '../hook-payload.ts';
import { promptsOf, promptTrigger, responsesOf } from '../said.ts';
import { field, maybe, maybeText, shape, textField, textsOf } from '../shape.ts';
import { madeUpCallId, recordedCallId } from './call-id.ts';
import { neverRan } from './outcomes.ts';
import { typedText } from './prompts.ts';
import { readNotifications } from './tasks.ts';
import type { ToolUse } from './tool-use.ts';
import { readToolUse } from './tools.ts';

const promptPayload = shape(() => v.object({ prompt: v.string() }));
const stopPayload = shape(() => v.object({ last_assistant_message: v.nullish(v.string()) }));
const batchPayload = shape(() => v.object({ tool_calls: v.array(v.unknown()) }));
const toolPayload = shape(() =>
  v.object({
    tool_name: v.string(),
    tool_input: v.optional(v.unknown()),
    tool_response: v.optional(v.unknown()),
    tool_use_id: maybeText(),
    transcript_path: maybeText(),
    error: maybeText(),
    is_interrupt: maybe(v.boolean()),
  }),
);

/** What a compaction hook prints reaches the model, and context on a stop would start another turn. */
export const CLAUDE_EVENTS: Readonly<Record<string, HookEvent>> = {
  SessionStart: { read: readSessionStart, carries: ['notice', 'context'] },
  UserPromptSubmit: { read: readPrompt, carries: ['notice', 'context', 'answer'] },
  // This one runs in the background, from where a notice goes to the model and not to the user.
  PostToolUse: { read: (payload, occasion) => readTool(payload, occasion, false), carries: ['context'] },
  PostToolUseFailure: {
    read: (payload, occasion) => readTool(payload, occasion, true),
    carries: ['notice', 'context'],
  },
  PostToolBatch: { read: readBatch, carries: ['context'] },
  Stop: { read: readStop, carries: ['notice'] },
  StopFailure: { read: () => ({ trigger: { type: 'stop' } }), carries: [] },
  Interrupt: { read: () => ({ trigger: { type: 'stop' } }), carries: [] },
  SubagentStart: { read: readSubagentStart, carries: ['context'] },
  SubagentStop: { read: readSubagentStop, carries: ['notice'] },
  PreCompact: { read: () => ({ trigger: { type: 'compact' } }), carries: [] },
  PostCompact: { read: () => ({ trigger: { type: 'compact' } }), carries: [] },
  SessionEnd: { read: () => ({ trigger: { type: 'session-end' } }), carries: [] },
};

function readPrompt(payload: unknown): Reading {
  const { prompt } = promptPayload.parse(payload);
  const typed = typedText(prompt);
  return { trigger: promptTrigger(typed), happenings: [...readNotifications(prompt), ...promptsOf(typed)] };
}

function toolUseOf(payload: unknown, { at, agentId }: Occasion, failed: boolean): ToolUse {
  const { tool_name: tool, tool_input: input, tool_response: result, ...told } = toolPayload.parse(payload);
  const id =
    told.tool_use_id || recordedCallId(told.transcript_path, tool, input) || madeUpCallId(at, tool, input, result);
  const use = { id, tool, input, failed, inSubagent: agentId !== undefined };
  if (!failed) return { ...use, result };
  return { ...use, text: told.error ?? textsOf(result).join('\n'), refused: told.is_interrupt };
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
  const text = stopPayload.parse(payload).last_assistant_message ?? '';
  return { trigger: { type: 'stop' }, happenings: responsesOf(text, agentId ? 'subagent' : 'final') };
}

/** The host's own agents, which write a compaction's summary or suggest a prompt, have no type. */
function isHostsOwn(payload: unknown): boolean {
  return field(payload, 'agent_type') === '';
}

function readSubagentStart(payload: unknown): Reading | null {
  return isHostsOwn(payload) ? null : { trigger: { type: 'subagent-start' } };
}

function readSubagentStop(payload: unknown): Reading | null {
  if (isHostsOwn(payload)) return null;
  return {
    trigger: { type: 'subagent-stop' },
    happenings: responsesOf(stopPayload.parse(payload).last_assistant_message ?? '', 'subagent'),
    transcript: textField(payload, 'agent_transcript_path') || null,
  };
}
