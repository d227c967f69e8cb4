import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { failing, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const told = (reply) => reply.hookSpecificOutput?.additionalContext ?? '';

async function afterRepair() {
  const box = sandbox();
  const cwd = box.repository();
  box.write(join(cwd, 'src/cart.js'), '');
  await box.must(['import', repair(claudeSession({ cwd })).write(box.home)]);
  return { box, cwd };
}

test('a second session is handed the first one’s answer and fix by the hooks', async () => {
  const { box, cwd } = await afterRepair();
  const second = claudeSession({ cwd, start: new Date().toISOString() });
  const next = async (session) => told(await play(box, session, { transcript: false }));
  expect(await next(second.hook('SessionStart', { source: 'startup' }))).toContain('Saved answers');
  expect(await next(second.prompt('go ahead'))).toBe('');
  expect(await next(second.prompt('why did the cart total ignore the quantity?'))).toContain(
    'never looks at the quantity',
  );
  expect(await next(second.prompt('so why did the cart total ignore the quantity?'))).toBe('');
  expect(await next(second.bash('npm test 2>&1 | tail -20', failing('counts quantity', 31)))).toContain(
    'item.price * item.quantity',
  );
  expect(await next(second.hook('SessionStart', { source: 'compact' }))).toContain('Its last failing check');
});

test('`search` prints hits, JSON, and clear errors', async () => {
  const { box, cwd } = await afterRepair();
  const [first] = await box.json(['search', 'cart', 'totl', 'wrong'], { cwd });
  expect(first).toMatchObject({ kind: 'response', snippet: expect.stringContaining('cart total') });
  expect(await box.must(['search', 'wrong'], { cwd, env: { FORCE_COLOR: '1' } })).toContain('\u001b[36mwrong');
  expect(await box.json(['search', 'cart'])).toEqual([]);

  const byFile = await box.json(['search', '--file', './cart.js', '--type', 'bugfix'], { cwd: join(cwd, 'src') });
  expect(byFile).toMatchObject([{ files: ['src/cart.js'] }]);
  rmSync(join(cwd, 'src/cart.js'));
  expect(await box.must(['search', 'cart', '--type', 'bugfix'], { cwd })).toContain('since deleted: src/cart.js');

  expect(await box.run(['search'], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing to search for'),
  });
  expect((await box.run(['search', 'cart', '--since', 'soonish'], { cwd })).stderr).toContain('is not a date');
});

test('`context` shows what would be said and why, and uses nothing up', async () => {
  const { box, cwd } = await afterRepair();
  const question = ['context', 'why did the cart total ignore the quantity?'];
  const preview = await box.json(question, { cwd });
  expect(preview).toMatchObject({
    occasion: 'prompt',
    enabled: true,
    text: expect.stringContaining('<jotkeep-memory>'),
  });
  expect(await box.must(question, { cwd })).toContain(preview.items[0].why);
  expect(await box.must(['context', '--compact'], { cwd })).toContain('Why is the cart total too low?');
  expect(await box.must(['context', 'go ahead'], { cwd })).toContain('Nothing would be said');
  expect(await box.json(['context', '--all'])).toMatchObject([{ occasion: 'session-start' }]);

  box.settings({ recall: { sessionStart: false } });
  expect(await box.must(['context'], { cwd })).toContain('`recall.sessionStart` is off');
});

test('what tool hooks stored is found at once, whether or not they had indexed it', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const session = claudeSession({ cwd });
  const names = Array.from({ length: 28 }, (_, index) => `ledger${index}`);
  for (const name of names) session.read(`src/${name}.js`, 'export {};');
  await play(box, session, { transcript: false });

  const { stdout } = await box.run(['search', '--json', '--type', 'discovery', '--limit', '50', 'src'], { cwd });
  expect(
    JSON.parse(stdout)
      .flatMap(({ files }) => files)
      .sort(),
  ).toEqual(names.map((name) => `src/${name}.js`).sort());
});
