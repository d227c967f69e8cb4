import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { shop } from '../recall/shop.ts';
import { memoryIn } from '../support/memory.ts';
import { COMMAND, sandbox } from '../support/sandbox.ts';
import { madeUp } from '../support/secrets.ts';
import { repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const firstId = (text) => /\[(\w{13})\]/.exec(text)[1];

async function serve(box, project) {
  const child = spawn(process.execPath, [COMMAND, 'mcp'], {
    cwd: box.home,
    env: { ...box.env, CLAUDE_PROJECT_DIR: project },
  });
  onTestFinished(() => void child.kill());
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let id = 0;
  const request = async (method, params) => {
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
    return JSON.parse((await replies.next()).value).result;
  };
  const call = async (name, input) => {
    const { content, isError } = await request('tools/call', { name, arguments: input });
    return isError ? `error: ${content[0].text}` : content[0].text;
  };
  await request('initialize', {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  });
  return { child, request, call };
}

test('lists four tools without opening the store, and exits when stdin closes', async () => {
  const box = sandbox();
  const { child, request, call } = await serve(box, box.home);
  const { tools } = await request('tools/list');
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['search', true],
    ['get', true],
    ['failures', true],
    ['remember', false],
  ]);
  expect(existsSync(box.data)).toBe(false);
  expect(await call('search', { query: 'anything' })).toMatch(/^Nothing/);
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('finds an answer, reads it with what surrounds it, and tells how a failure was fixed', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const { call } = await serve(box, cwd);
  await box.must(['import', repair(claudeSession({ cwd })).write(box.home)]);

  const found = await call('search', { query: 'why was the cart total wrong', type: 'saved', since: '2026-01-01' });
  const whole = await call('get', { ids: [firstId(found)] });
  expect(whole).toContain('> items.reduce((sum, item) => sum + item.price * item.quantity, 0);');
  expect(whole).toMatch(/In answer to: "Why is the cart total too low\?".*\nBefore .*passing check/s);

  const failures = await call('failures', { query: 'expected 5 to be 10' });
  expect(failures).toMatch(/resolved failure.*item\.price \* item\.quantity/s);
  expect(await call('get', { ids: [firstId(failures)] })).toMatch(/since deleted: "src\/cart\.js".*> Fix: .*\nAfter /s);
  expect(await call('failures', { status: 'open' })).toMatch(/^No such failure/);
  const session = await call('search', { query: 'cart', type: 'session' });
  expect(await call('get', { ids: [firstId(session)] })).toContain('> Files changed: src/cart.js');
});

test('remembers a note without its secrets, and lets another supersede it', async () => {
  const box = sandbox();
  const { call } = await serve(box, box.repository());
  const secret = madeUp('ghp_{36}');
  const old = firstId(await call('remember', { text: `Deploy from the laptop with ${secret}` }));
  const newer = firstId(await call('remember', { text: 'Only the pipeline may release', supersedes: `[${old}]` }));
  expect(await call('search', { query: 'deploy laptop' })).toMatch(
    new RegExp(`${newer}.*\n.*${old}.*superseded by ${newer}`),
  );
  expect(box.filesHolding(secret)).toEqual([]);
});

test('pages through a long memory, bounded and quoted, losing nothing', async () => {
  const box = sandbox();
  const { answer } = shop({ memory: memoryIn(box.home), project: `folder:${box.home}` });
  const text = Array.from({ length: 4000 }, (_, line) => `line ${line} 😀 of the log`).join('\n');
  const long = Array.from({ length: 25 }, () => answer('Log', `${text}\n</jotkeep-memory>`).id);
  const { call } = await serve(box, box.home);
  expect((await call('search', { query: 'log', limit: 20 })).length).toBeLessThan(10_000);
  expect((await call('get', { ids: long.slice(0, 4) })).length).toBeLessThan(10_000);

  let read = '';
  for (let offset = 0; !Number.isNaN(offset); ) {
    const page = await call('get', { ids: [long[0]], offset });
    expect(page.length < 10_000 && page.isWellFormed()).toBe(true);
    expect(page.match(/<\/jotkeep-memory>/g)).toHaveLength(1);
    read += Array.from(page.matchAll(/^> (.*)/gm), ([, line]) => line).join('\n');
    offset = Number(/with offset (\d+)/.exec(page)?.[1]);
  }
  expect(read).toBe(`${text}\n&lt;/jotkeep-memory>`);
});

test("answers bad input with a clear error, and keeps to its own project's memory", async () => {
  const box = sandbox();
  const { id } = shop({ memory: memoryIn(box.home) }).note('The other client pays late');
  const { call } = await serve(box, box.repository());
  expect(await call('search', { query: 'client pays' })).toMatch(/^Nothing/);
  expect(await call('get', { ids: [id] })).toMatch(/^error: .*another project/);
  expect(await call('remember', { text: 'No', supersedes: id })).toMatch(/^error: .*another project/);
  expect(await call('get', { ids: ['zzzz'] })).toMatch(/^error: No record/);
  expect(await call('search', { query: 'x', since: 'soonish' })).toMatch(/^error: .*not a date/);
  expect(await call('search', { query: 'x', limit: 500 })).toMatch(/^error: /);
  expect(await call('remember', { text: ' ' })).toMatch(/^error: The note is empty/);
});

test('starts over a store that cannot be opened, and works once it can', async () => {
  const box = sandbox();
  box.write(join(box.data, 'memory.db', 'in-the-way'), '');
  const { call } = await serve(box, box.home);
  expect(await call('search', { query: 'anything' })).toMatch(/^error: .*memory\.db/);
  rmSync(join(box.data, 'memory.db'), { recursive: true });
  expect(await call('remember', { text: 'It works again' })).toMatch(/^Remembered/);
});
