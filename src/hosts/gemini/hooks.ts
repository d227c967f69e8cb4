import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as v from 'valibot';
import type { Occasion } from '../../memory/events.ts';
import {
  type HookEvent,
  madeUpCallId,
  type Reading,
  readPrompt,
  readSessionStart,
  silent,
  toolPayload,
} from '../hook-payload.ts';
import { responsesOf } from '../said.ts';
import { field, listField, maybeText, shape, textField } from '../shape.ts';
import { recentRows } from '../tail.ts';
import { subagentFiles } from './files.ts';
import { textOf, typedText } from './messages.ts';
import { endingOf, readToolUse } from './tools.ts';

/** The session's own, and those of the subagents that may be at work together. */
const FILES_SEARCHED = 8;

const answerPayload = shape(() => v.object({ prompt_response: v.string(), transcript_path: maybeText() }));

/** PreCompress is left out: it fires before every request to the model. */
export const GEMINI_EVENTS: Readonly<Record<string, HookEvent>> = {
  // Context given here goes in front of the first prompt, and `--resume` then drops that prompt with it.
  SessionStart: { read: readSessionStart, carries: ['notice'] },
  BeforeAgent: { read: (payload) => readPrompt(payload, typedText), carries: ['notice', 'context', 'answer'] },
  AfterTool: { read: readTool, carries: ['notice', 'context'] },
  AfterAgent: { read: readAnswer, carries: ['notice'] },
  SessionEnd: silent('session-end'),
};

/** The payload runs all of the turn's texts together. The transcript tells where the last one begins. */
function readAnswer(payload: unknown): Reading {
  const { prompt_response: all, transcript_path: transcript } = answerPayload.parse(payload);
  const [newest] = recentRows(transcript, '"type":"gemini"');
  const last = textOf(field(newest, 'content')).trim();
  const text = !isKept(transcript) ? all.replace(/^\[no response text\]$/, '') : all.trim().endsWith(last) ? last : '';
  return { trigger: { type: 'stop' }, happenings: responsesOf(text, 'final') };
}

function readTool(payload: unknown, { at, sessionId, cwd }: Occasion): Reading {
  const {
    tool_name: tool,
    tool_input: input,
    tool_response: result,
    transcript_path: transcript,
  } = toolPayload.parse(payload);
  const subagents = isKept(transcript) ? subagentFiles(transcript, sessionId) : [];
  const running = isKept(transcript)
    ? runningCall([transcript, ...subagents], tool, input)
    : { id: madeUpCallId(at, tool, input, result), file: transcript };
  // Under a made-up id it would be stored twice. The transcript will tell of it at the end of the turn.
  if (!running) return { trigger: { type: 'tool' } };

  const error = textField(field(result, 'error'), 'message');
  const happenings = readToolUse(
    {
      id: running.id,
      tool,
      input,
      status: error === undefined ? 'ok' : 'error',
      text: error ?? textOf(field(result, 'llmContent') ?? result),
      display: field(result, 'returnDisplay'),
    },
    cwd,
  );
  if (tool === 'invoke_agent')
    return { trigger: { type: 'subagent-stop' }, happenings, transcript: subagents[0] ?? null };
  const agentId = running.file && running.file !== transcript ? basename(running.file, '.jsonl') : undefined;
  return { trigger: { type: 'tool' }, happenings, agentId };
}

function isKept(transcript: string | undefined): transcript is string {
  return transcript !== undefined && existsSync(transcript);
}

/** Hooks are told no call's id, but a call is written to its transcript, id and all, before it runs. */
function runningCall(files: string[], tool: string, input: unknown): { id: string; file: string } | undefined {
  const candidates: { id: string; file: string }[] = [];
  for (const file of files.slice(0, FILES_SEARCHED)) {
    const [newest] = recentRows(file, '"toolCalls"');
    for (const call of listField(newest, 'toolCalls')) {
      const id = textField(call, 'id');
      if (!id || endingOf(call) || field(call, 'name') !== tool) continue;
      if (isDeepStrictEqual(field(call, 'args'), input)) return { id, file };
      candidates.push({ id, file });
    }
  }
  // The host, or the user, may have amended the input since.
  return candidates.length === 1 ? candidates[0] : undefined;
}
