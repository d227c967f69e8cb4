import { forThisTest, runAgent } from './support/agents.ts';
import { sendEvents, sendJson, serveModel } from './support/model.ts';

/** Counts the replies since the newest scripted prompt. */
function turnFor(script, { contents, tools }) {
  if (!tools?.length) return undefined;
  let replies = 0;
  for (const { role, parts } of contents.toReversed()) {
    if (role === 'model') replies++;
    // Recalled memories quote earlier prompts.
    const typed = parts.map(({ text = '' }) => text.replace(/<hook_context>.*?<\/hook_context>/gs, '')).join('');
    const prompt = role === 'user' && Object.keys(script).find((piece) => typed.includes(piece));
    if (prompt) return script[prompt][replies];
  }
  return undefined;
}

/** A scripted Gemini API. A block is `{ text }` or `{ tool, input }`. Anything unscripted is answered "OK.". */
function geminiModel(script) {
  return serveModel((path, request, response) => {
    if (path.endsWith(':countTokens')) return sendJson(response, { totalTokens: 1 });
    const turn = turnFor(script, request) ?? [{ text: 'OK.' }];
    const parts = turn.map(({ text, tool, input }) =>
      text ? { text } : { functionCall: { name: tool, args: input } },
    );
    const reply = {
      candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1, totalTokenCount: 2 },
    };
    return path.endsWith(':streamGenerateContent') ? sendEvents(response, [reply]) : sendJson(response, reply);
  });
}

/** Real Gemini CLI, working in `cwd` against a scripted model. */
export async function gemini(box, cwd, script) {
  const model = await forThisTest(geminiModel(script));
  const settings = {
    security: { auth: { selectedType: 'gemini-api-key' } },
    privacy: { usageStatisticsEnabled: false },
  };
  // The project's settings, which leaves the user's to the installer.
  box.write(`${cwd}/.gemini/settings.json`, JSON.stringify(settings));
  const env = { GEMINI_API_KEY: 'dummy', GOOGLE_GEMINI_BASE_URL: model.url, GEMINI_CLI_TRUST_WORKSPACE: 'true' };
  return {
    /** One prompt. `args` may be `['--resume', 'latest']`. Gives what was printed and the model's requests as text. */
    async ask(prompt, args = []) {
      const before = model.requests.length;
      const flags = ['--yolo', '--model', 'gemini-2.5-pro', ...args, '--prompt', prompt];
      const { code, stdout, stderr } = await runAgent(box, 'gemini', flags, { cwd, env });
      if (code !== 0) throw new Error(`gemini exited ${code}: ${stderr}`);
      return { printed: stdout + stderr, requests: model.requests.slice(before).map((body) => JSON.stringify(body)) };
    },
  };
}
