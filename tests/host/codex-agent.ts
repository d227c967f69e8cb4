import { randomUUID } from 'node:crypto';
import { forThisTest, runAgent } from './support/agents.ts';
import { sendEvents, serveModel } from './support/model.ts';

/** Counts the rounds since the newest scripted prompt: each ends with the results of its calls. */
function turnFor(script, { input }) {
  const isResult = (item) => item?.type?.endsWith('_output');
  let rounds = 0;
  for (const [index, item] of [...input.entries()].toReversed()) {
    if (item.type?.endsWith('_call') && !input[index + 1]?.type?.endsWith('_call')) rounds++;
    if (isResult(item) || (item.role !== 'user' && item.type !== 'agent_message')) continue;
    const prompt = Object.keys(script).find((piece) => JSON.stringify(item.content).includes(piece));
    if (prompt) return script[prompt][rounds];
  }
  return undefined;
}

/** A block is `{ text }`, or `{ tool, input }`, whose input is a string for a free-form tool such as `apply_patch`. */
function itemOf({ text, tool: name, namespace, input }) {
  const call = { name, namespace, call_id: `call_${randomUUID().slice(0, 8)}` };
  if (text) return { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
  if (typeof input === 'string') return { type: 'custom_tool_call', ...call, input };
  return { type: 'function_call', ...call, arguments: JSON.stringify(input) };
}

/** A scripted Responses API. Anything unscripted is answered "OK.". */
function codexModel(script) {
  return serveModel((_path, request, response) => {
    const turn = turnFor(script, request) ?? [{ text: 'OK.' }];
    const id = `resp_${randomUUID()}`;
    sendEvents(response, [
      { type: 'response.created', response: { id } },
      ...turn.map((block) => ({ type: 'response.output_item.done', item: itemOf(block) })),
      { type: 'response.completed', response: { id, usage: { input_tokens: 1, output_tokens: 1, total_tokens: 2 } } },
    ]);
  });
}

/** Real Codex, working in `cwd` against a scripted model. */
export async function codex(box, cwd, script, { trusted = true } = {}) {
  const model = await forThisTest(codexModel(script));
  const provider = `{ name = "scripted", base_url = "${model.url}/v1", wire_api = "responses", env_key = "DUMMY_KEY" }`;
  const flags = [
    ...['-c', 'model_provider=scripted', '-c', `model_providers.scripted=${provider}`],
    // The scripts are the test's own, in a scratch folder, and there is no terminal to approve them or the hooks in.
    '--dangerously-bypass-approvals-and-sandbox',
    ...(trusted ? ['--dangerously-bypass-hook-trust'] : []),
  ];
  return {
    /** One prompt. `args` may be `['resume', '--last']`. Gives what was printed and the model's requests as text. */
    async ask(prompt, args = []) {
      const before = model.requests.length;
      const options = { cwd, env: { DUMMY_KEY: 'dummy' } };
      const { code, stdout, stderr } = await runAgent(box, 'codex', ['exec', ...flags, ...args, prompt], options);
      if (code !== 0) throw new Error(`codex exited ${code}: ${stderr}`);
      return { printed: stdout + stderr, requests: model.requests.slice(before).map((body) => JSON.stringify(body)) };
    },
  };
}
