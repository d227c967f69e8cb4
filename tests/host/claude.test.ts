import { existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { claudeCode } from './support/agents.ts';
import { ANALYSIS, brokenShop, hookOutput } from './support/shop.ts';

const REPAIR = 'Find out why the cart total is off by a cent, and mend it';

async function repairedShop(script = () => ({})) {
  const box = sandbox({ homeName: "Sam O'Neil" });
  const shop = brokenShop(box);
  await box.must(['install']);
  const claude = await claudeCode(box, shop.folder, { [REPAIR]: shop.repair, ...script(shop) });
  return { box, shop, claude, session: await claude.ask(REPAIR) };
}

function savedTexts({ folder }) {
  const names = readdirSync(join(folder, 'responses')).filter((name) => name.endsWith('.md'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, 'responses', name), 'utf8')]));
}

test('a session is captured whole, and importing its transcript adds nothing', async () => {
  const { box, shop, session } = await repairedShop();
  expect(session.result).toBe('The test passes now.');

  const [[name, text], ...others] = Object.entries(savedTexts(shop));
  expect({ name, others }).toEqual({
    name: expect.stringMatching(/^RESPONSE_[\d-]{10}_.*cart-total.*\.md$/),
    others: [],
  });
  expect(text).toContain(ANALYSIS);
  expect(text).toContain(session.session_id);
  expect(hookOutput(session.events)).toEqual([
    { event: 'Stop', output: expect.stringContaining(`Saved → responses/${name}`) },
  ]);
  expect(box.git(shop.folder, 'status', '--short')).toBe('M cart.js');

  const records = await box.records();
  const ofType = (type) => records.filter((record) => record.type === type);
  const inOrder = (found) => found.toSorted((one, other) => one.created_at.localeCompare(other.created_at));
  expect(ofType('discovery')).toMatchObject([{ files: ['cart.js'] }]);
  expect(inOrder(ofType('vr_check'))).toMatchObject([{ passed: false }, { passed: true }]);
  expect(ofType('bugfix')).toMatchObject([{ files: ['cart.js'] }]);
  expect(inOrder(ofType('failed_attempt'))).toMatchObject([
    { command: 'npm test', recurrence: 1, status: 'resolved', fix: { changes: [{ files: ['cart.js'] }] } },
    { files: ['cart.js'], slip: true },
  ]);
  expect(records.filter(({ verdict }) => verdict === 'save')).toMatchObject([{ origin: 'mid_turn', prompt: REPAIR }]);
  expect(records.filter(({ kind }) => kind === 'session')).toMatchObject([
    { goal: REPAIR, files_changed: ['cart.js'] },
  ]);
  expect(await box.json(['doctor'])).toMatchObject({ healthy: true });

  await box.must(['import']);
  expect(await box.records()).toEqual(records);
});

test('/dump saves the last answer with no model request', async () => {
  const { shop, claude, session } = await repairedShop();
  const dump = await claude.ask('/dump All green', ['--resume', session.session_id]);

  expect(dump.requests).toEqual([]);
  expect(dump.result).toContain('Saved →');
  const [, text] = Object.entries(savedTexts(shop)).find(([name]) => name.endsWith('_all-green.md'));
  expect(text).toContain('The test passes now.');
});

test('a later session is told the fix when the failure returns, and can search', async () => {
  const { box, shop, claude } = await repairedShop(({ runTests }) => ({
    'See how things stand': [[runTests], [{ text: 'It fails.' }]],
    'Look it up': [[{ tool: 'mcp__jotkeep__search', input: { query: 'floating-point cents' } }], [{ text: 'Found.' }]],
  }));
  const records = await box.records();
  const failure = records.find(({ type, command }) => type === 'failed_attempt' && command === 'npm test');
  box.git(shop.folder, 'checkout', 'cart.js');

  const again = await claude.ask('See how things stand');
  expect(again.requests[0]).not.toContain('Math.round(price * 100)');
  expect(again.requests.at(-1)).toContain('Math.round(price * 100)');
  expect(again.requests.at(-1)).toContain(failure.id);

  const search = await claude.ask('Look it up');
  const result = search.events.find(({ type }) => type === 'user').message.content[0];
  expect(JSON.stringify(result.content)).toContain(records.find(({ verdict }) => verdict === 'save').id);
});

test('compaction shows no hook, and the model is then told where the session stood', async () => {
  const { claude, session } = await repairedShop();
  const resume = ['--resume', session.session_id];
  const { events } = await claude.ask('/compact', resume);
  expect(events.map(({ subtype }) => subtype)).toContain('compact_boundary');
  expect(JSON.stringify(events)).not.toContain('hook.cjs');
  expect(hookOutput(events)).toContainEqual({ event: 'SessionStart', output: expect.stringContaining(REPAIR) });
});

test('an analysis is kept when an API error ends the turn', async () => {
  const box = sandbox();
  const shop = brokenShop(box);
  await box.must(['install']);
  const claude = await claudeCode(box, shop.folder, { [REPAIR]: [shop.repair[1], 'refuse'] });
  await expect(claude.ask(REPAIR)).rejects.toThrow('API Error');
  expect(Object.values(savedTexts(shop))).toEqual([expect.stringContaining(ANALYSIS)]);
});

test('a session is recorded after Node has moved, and no longer after uninstall', async () => {
  const box = sandbox();
  await box.must(['install']);
  const link = join(box.data, 'jotkeep-runtime/node');
  rmSync(link);
  symlinkSync(join(box.home, 'removed/node'), link);
  const claude = await claudeCode(box, box.repository());

  const { events } = await claude.ask('First');
  expect(hookOutput(events)).toEqual([{ event: 'SessionStart', output: expect.stringContaining('is gone') }]);
  expect(events.find(({ subtype }) => subtype === 'init').mcp_servers).toMatchObject([
    { name: 'jotkeep', status: 'connected' },
  ]);
  expect(existsSync(link)).toBe(true);

  await box.must(['uninstall']);
  await claude.ask('Second');
  expect((await box.records()).filter(({ kind }) => kind === 'prompt')).toMatchObject([{ text: 'First' }]);
});

test("the user's own /dump still reaches the model, and ours is /jotkeep:dump", async () => {
  const box = sandbox();
  box.write('.claude/commands/dump.md', 'Dump the orders table.');
  await box.must(['install']);
  const claude = await claudeCode(box, box.repository(), { 'orders table': [[{ text: 'There are three orders.' }]] });

  const { result, session_id } = await claude.ask('/dump');
  expect(result).toBe('There are three orders.');
  expect(await claude.ask('/jotkeep:dump', ['--resume', session_id])).toMatchObject({
    result: expect.stringContaining('Saved →'),
    requests: [],
  });
});
