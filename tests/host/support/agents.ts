import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { exec } from '../../support/sandbox.ts';
import { claudeVariables } from './claude-environment.ts';
import { claudeModel } from './claude-model.ts';

const agentPath = (name) => resolve(import.meta.dirname, '../node_modules/.bin', name);

/** Runs `claude`, `codex` or `gemini` in a sandbox's home, with nothing in its environment but the sandbox's and `env`. */
export function runAgent(box, name, args, { env, ...options } = {}) {
  const TMPDIR = join(box.home, 'tmp');
  mkdirSync(TMPDIR, { recursive: true });
  return exec(agentPath(name), args, {
    cwd: box.home,
    timeout: 100_000,
    ...options,
    env: { ...box.env, TMPDIR, ...env },
  });
}

/** Closes a model's server when the test ends. */
export async function forThisTest(starting) {
  const model = await starting;
  onTestFinished(model.close);
  return model;
}

/** Real Claude Code, working in `cwd` against a scripted model. */
export async function claudeCode(box, cwd, script = {}) {
  const model = await forThisTest(claudeModel(script));
  const env = claudeVariables(box.home, model.url);
  const run = async (args, options = {}) => {
    const { code, stdout, stderr } = await runAgent(box, 'claude', args, {
      cwd,
      ...options,
      env: { ...env, ...options.env },
    });
    if (code !== 0)
      throw Object.assign(new Error(`claude ${args.join(' ')} exited ${code}: ${stderr}${stdout}`), { stdout });
    return stdout;
  };

  return {
    run,
    /** One prompt in print mode. Gives the closing result, every event printed, and the model's requests as text. */
    async ask(prompt, args = [], options = {}) {
      const before = model.requests.length;
      const flags = ['--output-format', 'stream-json', '--verbose', '--include-hook-events'];
      const allowed = ['--allowedTools', 'Bash,Read,Edit,Write,Agent,mcp__jotkeep,mcp__plugin_jotkeep_jotkeep'];
      const printed = await run(['-p', prompt, ...flags, ...allowed, ...args], options);
      const events = printed
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const requests = model.requests.slice(before).map((request) => JSON.stringify(request));
      return { ...events.findLast(({ type }) => type === 'result'), events, requests };
    },
  };
}
