import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import { type ModelServer, sendEvents, sendJson, serveModel } from './model.ts';

export type Block = { text: string } | { tool: string; input: object };

/** The model's turns for each prompt, by a piece of the prompt's text. `refuse` is an API error. */
type Script = Record<string, (Block[] | 'refuse')[]>;

interface Request {
  model: string;
  stream?: boolean;
  tools?: { name: string }[];
  messages: { role: string; content: string | { text?: string }[] }[];
}

interface ClaudeModel extends ModelServer<Request> {
  /** Milliseconds from each reply's end to the next request, which is what tools and hooks cost. */
  waits: number[];
}

const USAGE = { input_tokens: 100, output_tokens: 10 };

/** A scripted Messages API. Anything unscripted is answered "OK.". */
export async function claudeModel(script: Script, delayMs = 0): Promise<ClaudeModel> {
  const waits: number[] = [];
  let repliedAt = 0;
  const server = await serveModel<Request>(async (path, request, response) => {
    if (path === '/v1/messages/count_tokens') return sendJson(response, USAGE);
    if (repliedAt) waits.push(performance.now() - repliedAt);
    response.on('finish', () => (repliedAt = performance.now()));
    await setTimeout(delayMs);

    const turn = turnFor(script, request) ?? [{ text: 'OK.' }];
    if (turn === 'refuse') {
      return sendJson(response, { type: 'error', error: { type: 'invalid_request_error', message: 'Refused' } }, 400);
    }
    const message = messageOf(turn, request.model);
    return request.stream ? sendEvents(response, streamOf(message)) : sendJson(response, message);
  });
  return { ...server, waits };
}

/** Counts the replies since the newest scripted prompt, so that subagents and resumed sessions need no state here. */
function turnFor(script: Script, { messages, tools }: Request): Script[string][number] | undefined {
  // A side request, such as for the session's title.
  if (!tools?.length) return undefined;
  let replies = 0;
  for (const { role, content } of messages.toReversed()) {
    if (role === 'assistant') replies++;
    if (role !== 'user') continue;
    const texts = typeof content === 'string' ? [content] : content.map((block) => block.text ?? '');
    // Recalled memories quote earlier prompts, and reach the model inside a reminder.
    for (const text of texts.filter((each) => !each.startsWith('<system-reminder>')).toReversed()) {
      const prompt = Object.keys(script).find((piece) => text.includes(piece));
      if (prompt) return script[prompt]?.[replies];
    }
  }
  return undefined;
}

function messageOf(turn: Block[], model: string) {
  const id = (prefix: string) => `${prefix}_${randomUUID().replaceAll('-', '')}`;
  const content = turn.map((block) =>
    'tool' in block
      ? { type: 'tool_use', id: id('toolu'), name: block.tool, input: block.input }
      : { type: 'text', text: block.text },
  );
  const stop_reason = turn.some((block) => 'tool' in block) ? 'tool_use' : 'end_turn';
  return { id: id('msg'), type: 'message', role: 'assistant', model, usage: USAGE, content, stop_reason };
}

function streamOf({ content, stop_reason, ...message }: ReturnType<typeof messageOf>) {
  const blocks = content.flatMap((block, index) => {
    const [empty, delta] = block.input
      ? [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }]
      : [{ text: '' }, { type: 'text_delta', text: block.text }];
    return [
      { type: 'content_block_start', index, content_block: { ...block, ...empty } },
      { type: 'content_block_delta', index, delta },
      { type: 'content_block_stop', index },
    ];
  });
  return [
    { type: 'message_start', message: { ...message, content: [], stop_reason: null } },
    ...blocks,
    { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: USAGE },
    { type: 'message_stop' },
  ];
}
