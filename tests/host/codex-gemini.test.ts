import { describe, expect, test } from 'vitest';
import { codex } from './codex-agent.ts';
import { ANALYSIS, CART, expectFixCaptured, expectImportToAgree, FAULT, FIX, shop, TEST } from './codex-gemini-shop.ts';
import { gemini } from './gemini-agent.ts';
import { claudeCode } from './support/agents.ts';

/** Codex's default model reaches its tools through scripts. */
const script = (tool, input) => ({ tool: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}))` });

const HOSTS = {
  codex: {
    start: codex,
    history: '.codex/sessions',
    resume: ['resume', '--last'],
    shell: (cmd) => script('exec_command', { cmd }),
    replace: (before, after) =>
      script(
        'apply_patch',
        `*** Begin Patch\n*** Update File: cart.js\n@@\n-${CART.replace(FAULT, before)}+${CART.replace(FAULT, after)}*** End Patch`,
      ),
    search: (query) => script('mcp__jotkeep__search', { query }),
  },
  gemini: {
    start: gemini,
    history: '.gemini/tmp',
    resume: ['--resume', 'latest'],
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    replace: (old_string, new_string) => ({
      tool: 'replace',
      input: { file_path: 'cart.js', instruction: 'Fix', old_string, new_string },
    }),
    search: (query) => ({ tool: 'mcp_jotkeep_search', input: { query } }),
  },
  claude: { start: claudeCode, shell: (command) => ({ tool: 'Bash', input: { command } }) },
};

const fixing = ({ shell, replace }) => ({
  'Fix the cart total': [
    [shell(TEST)],
    [{ text: ANALYSIS }, replace('sum + item.cost,', FIX)],
    [replace(FAULT, FIX)],
    [shell(TEST)],
    [{ text: 'Fixed.' }],
  ],
});

describe.each(['codex', 'gemini'])('%s', (name) => {
  const host = HOSTS[name];

  test('captures a session, saves on /dump, recalls unasked and answers a search', async () => {
    const { box, cwd } = await shop(name);
    const agent = await host.start(box, cwd, {
      ...fixing(host),
      'Look it up': [[host.search('where to multiply')], [{ text: 'Found.' }]],
    });

    await agent.ask('Fix the cart total');
    const records = await box.records();
    expectFixCaptured(records, name);
    await expectImportToAgree(box, host.history);
    const analysis = records.find(({ text }) => text === ANALYSIS);

    expect((await agent.ask('/dump Last word', host.resume)).requests).toEqual([]);
    expect((await box.records()).find(({ text }) => text === 'Fixed.').file).toMatch(/last-word\.md$/);

    const asked = await agent.ask('Why does the cart total ignore quantity, and where should we multiply?');
    expect(asked.requests.at(-1)).toContain('jotkeep-memory');
    expect(asked.requests.at(-1)).toContain(analysis.id);

    const searched = await agent.ask('Look it up');
    const mentions = (request) => request.split(analysis.id).length;
    expect(mentions(searched.requests.at(-1))).toBeGreaterThan(mentions(searched.requests[0]));

    // Neither what was recalled nor what was found has become a memory.
    await expectImportToAgree(box, host.history);
    expect((await box.records()).filter((record) => JSON.stringify(record).includes('jotkeep-memory'))).toEqual([]);
  });
});

test.each([
  ['codex', 'gemini'],
  ['gemini', 'codex'],
  ['codex', 'claude'],
])('a failure fixed in %s is recalled when it returns in %s', async (first, second) => {
  const { box, cwd } = await shop(first, second);
  await (await HOSTS[first].start(box, cwd, fixing(HOSTS[first]))).ask('Fix the cart total');
  box.git(cwd, 'checkout', 'cart.js');

  const agent = await HOSTS[second].start(box, cwd, {
    'Go ahead': [[HOSTS[second].shell(TEST)], [{ text: 'It fails.' }]],
  });
  const { requests } = await agent.ask('Go ahead');
  expect(requests[0]).not.toContain(FIX);
  expect(requests.at(-1)).toContain(FIX);

  const failure = (await box.records()).find(({ type, slip }) => type === 'failed_attempt' && !slip);
  expect(failure.occurrences.map(({ host }) => host)).toEqual([first, second]);
});

test('Codex runs no hook until the user has trusted it', async () => {
  const { box, cwd } = await shop('codex');
  await (await codex(box, cwd, {}, { trusted: false })).ask('Fix the cart total');
  expect(await box.records()).toEqual([]);
});
