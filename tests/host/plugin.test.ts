import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { CHECKOUT, sandbox } from '../support/sandbox.ts';
import { claudeCode } from './support/agents.ts';
import { packInto, registryOf } from './support/registry.ts';
import { brokenShop, hookOutput } from './support/shop.ts';

const REPAIR = 'Find out why the cart total is off by a cent, and mend it';
const SEARCH = 'mcp__plugin_jotkeep_jotkeep__search';

let tarball: string;
beforeAll(() => {
  const folder = mkdtempSync(join(tmpdir(), 'jotkeep-plugin-'));
  tarball = packInto(folder);
  return () => rmSync(folder, { recursive: true });
});

/** Installs the plugin as a user would: from the checkout's marketplace, which names the npm package. */
async function withPlugin() {
  const box = sandbox();
  const shop = brokenShop(box);
  box.write('.npmrc', `registry=${await registryOf(tarball)}\n`);
  const claude = await claudeCode(box, shop.folder, {
    [REPAIR]: shop.repair,
    'Look it up': [[{ tool: SEARCH, input: { query: 'floating-point cents' } }], [{ text: 'Found.' }]],
  });
  await claude.run(['plugin', 'marketplace', 'add', CHECKOUT]);
  await claude.run(['plugin', 'install', 'jotkeep@jotkeep']);
  return { box, shop, claude };
}

const searchTools = ({ events }) =>
  events.find(({ subtype }) => subtype === 'init').tools.filter((name) => /jotkeep__search$/.test(name));

test('the packed plugin and the marketplace are valid, with no warning', async () => {
  const box = sandbox();
  execFileSync('tar', ['-xzf', tarball], { cwd: box.home });
  const claude = await claudeCode(box, box.home);
  for (const path of [join(box.home, 'package'), join(CHECKOUT, '.claude-plugin/marketplace.json')]) {
    expect(await claude.run(['plugin', 'validate', '--strict', path])).toContain('Validation passed');
  }
});

test('the plugin alone saves, records, answers /dump and searches, and its memory outlives it', async () => {
  const { box, shop, claude } = await withPlugin();
  const session = await claude.ask(REPAIR);
  expect(hookOutput(session.events)).toEqual([{ event: 'Stop', output: expect.stringContaining('Saved →') }]);

  const dump = await claude.ask('/dump', ['--resume', session.session_id]);
  expect(dump).toMatchObject({ result: expect.stringContaining('Saved →'), requests: [] });
  expect(readdirSync(join(shop.folder, 'responses')).filter((name) => name.endsWith('.md'))).toHaveLength(2);

  const search = await claude.ask('Look it up');
  expect(JSON.stringify(search.events.find(({ type }) => type === 'user'))).toContain('off by a cent');
  expect(await box.json(['doctor'])).toMatchObject({ healthy: true });

  await claude.run(['plugin', 'uninstall', 'jotkeep@jotkeep']);
  expect((await box.records()).filter(({ type }) => type === 'bugfix')).toMatchObject([{ files: ['cart.js'] }]);
});

test('with `install` in place too, nothing is said or offered twice', async () => {
  const { box, claude } = await withPlugin();
  await box.must(['install']);
  const session = await claude.ask(REPAIR);
  expect(hookOutput(session.events)).toEqual([{ event: 'Stop', output: expect.stringContaining('Saved →') }]);
  expect(searchTools(session)).toEqual(['mcp__jotkeep__search']);

  const next = await claude.ask('Hello');
  expect(hookOutput(next.events).map(({ event }) => event)).toEqual(['SessionStart']);
  const dump = await claude.ask('/dump', ['--resume', session.session_id]);
  expect(dump.result.match(/Saved →/g)).toHaveLength(1);
});
