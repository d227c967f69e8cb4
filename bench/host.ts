import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { claudeVariables } from '../tests/host/support/claude-environment.ts';
import { type Block, claudeModel } from '../tests/host/support/claude-model.ts';
import { type Bench, timingOf } from './harness.ts';
import type { Home } from './home.ts';

const CLAUDE = resolve('tests/host/node_modules/.bin/claude');
const MODEL_DELAY_MS = 150;
const CALLS = 75;
const FAILING_ONE_IN = 25;
const PROMPT = 'Work through the modules';

/** What a tool call costs in real Claude Code: the time from one model reply's end to the next request. */
export async function host(bench: Bench): Promise<void> {
  if (!process.env.JOTKEEP_AGENTS_INSTALLED) return console.log('  needs the real Claude Code: npm run bench:host');
  const hooked = { home: bench.emptyHome(), waits: [] as number[] };
  const bare = { home: bench.emptyHome(), waits: [] as number[] };
  hooked.home.fill(1000);
  bare.home.jotkeep(['uninstall']);

  // The first round only warms the caches. The order alternates, so that both meet the same load.
  for (let round = 0; round <= Math.ceil(bench.options.runs / 8); round++) {
    for (const { home, waits } of round % 2 ? [hooked, bare] : [bare, hooked]) {
      const measured = await session(home);
      if (round > 0) waits.push(...measured);
    }
  }

  const mean = (waits: number[]): number => waits.reduce((sum, wait) => sum + wait) / waits.length;
  const compare = (name: string, of: (waits: number[]) => number, atMost?: number): void => {
    const [ours, baseline] = [of(hooked.waits), of(bare.waits)];
    const detail = `${ours.toFixed(1)} ms against ${baseline.toFixed(1)} ms, ${hooked.waits.length} calls each`;
    bench.report(`Claude Code's time per tool call, ${name}`, ours / baseline, '× no hooks', { atMost, detail });
  };
  // The mean is the one that counts, since only the failing calls wait for a hook.
  compare('mean', mean, 1.17);
  compare('median', (waits) => timingOf(waits).median);
}

async function session({ path, project, env }: Home): Promise<number[]> {
  const turns = Array.from({ length: CALLS }, (_, index) => [callAt(index, project)]);
  const model = await claudeModel({ [PROMPT]: [...turns, [{ text: 'Done.' }]] }, MODEL_DELAY_MS);
  mkdirSync(join(path, 'tmp'), { recursive: true });
  try {
    const running = promisify(execFile)(CLAUDE, ['-p', PROMPT, '--allowedTools', 'Read,Edit,Bash'], {
      cwd: project,
      env: { ...env, ...claudeVariables(path, model.url) },
    });
    running.child.stdin?.end();
    await running;
  } finally {
    model.close();
  }
  if (model.waits.length !== CALLS) throw new Error(`Claude Code made ${model.waits.length} of ${CALLS} calls`);
  return model.waits;
}

/** Read, Edit and Bash in turn, on a new file each time round. */
function callAt(index: number, project: string): Block {
  const name = `module-${Math.floor(index / 3)}.js`;
  const file_path = join(project, name);
  if (index % 3 === 0) {
    writeFileSync(file_path, 'export const limit = 10;\n'.concat('// An ordinary line of the module.\n'.repeat(60)));
    return { tool: 'Read', input: { file_path } };
  }
  if (index % 3 === 1)
    return { tool: 'Edit', input: { file_path, old_string: 'limit = 10', new_string: 'limit = 20' } };
  const fails = (index + 1) % FAILING_ONE_IN < 3 && index + 1 >= FAILING_ONE_IN;
  return { tool: 'Bash', input: { command: fails ? `git show HEAD:${name}` : `wc -l ${name}` } };
}
