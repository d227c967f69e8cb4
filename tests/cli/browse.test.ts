import { rmSync } from 'node:fs';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { analysis, failing, ofKind, ofType, PASSING, repair } from '../support/story.ts';
import { shop } from './shop.ts';

test('the overview and the lists show what was kept', async () => {
  const { box, must, run, json, answer, failure, session } = await shop();
  expect(await must([])).toMatch(new RegExp(`shop\n  1 session, 1 saved answer.*${answer.id}`, 's'));
  expect(await box.must([])).toMatch(/Nothing is stored for this folder.*Recent projects.*shop/s);

  expect(await box.must(['--project', 'shop'])).toContain(answer.id);

  expect(await must(['list'])).toMatch(new RegExp(`^${answer.id} .* saved answer +${answer.title}$`, 'm'));
  expect(ofKind(await json(['list']), 'prompt')).toEqual([]);
  expect((await json(['list', '--type', 'prompt,saved'])).map(({ kind }) => kind)).toEqual(['response', 'prompt']);
  expect(await json(['list', '--since', '2026-03-03'])).toEqual([]);
  expect(await run(['list', '-n', '1'])).toMatchObject({ stderr: expect.stringContaining('There are more') });

  expect(await json(['sessions'])).toMatchObject([{ session_id: session.id, files_changed: ['src/cart.js'] }]);
  expect(await must(['sessions'])).toContain('Why is the cart total too low?');

  const failures = await must(['failures']);
  for (const part of [failure.id, failure.title, 'resolved', '1 time', failure.fix.summary]) {
    expect(failures).toContain(part);
  }
  expect(await json(['failures', '--open'])).toEqual([]);
  expect(await json(['failures', '--slips'])).toHaveLength(2);
});

test('show gives each kind its own form', async () => {
  const story = (session) =>
    session
      .prompt('Why is the cart total too low?')
      .read('src/cart.js', 'export const total = () => 0;')
      .bashFails('npm test', failing())
      .edit('src/cart.js', 'sum + item.price', 'sum + Number(item.price)')
      .bashFails('npm test', failing())
      .edit('src/cart.js', 'sum + Number(item.price)', 'sum + item.price * item.quantity')
      .bash('npm test', PASSING)
      .stop(analysis());
  const { box, must, json, records, answer, failure, session } = await shop({ story });

  expect(await must(['show', answer.id.slice(0, 6).toUpperCase()])).toContain(answer.text.trim());
  expect(await must(['show', `[${answer.id}]`, '--raw'])).toBe(`${answer.text.trim()}\n`);
  expect(await must(['show', answer.id, '--full'])).toMatch(/Signals\n.*code blocks/);
  expect(await json(['show', failure.id])).toEqual(failure);
  expect(await must(['show', failure.id])).toMatch(
    /Error\n {2}\$ npm test.*\nFix\n.*\+sum \+ item\.price \* item\.quantity.*What did not help\n.*\+sum \+ Number.*Seen 2 times/s,
  );

  const timeline = await box.must(['show', session.id]);
  expect(timeline).toMatch(
    /Files changed\n {2}src\/cart\.js.*1 passed, 2 failed.*prompt.*failing check.*saved answer/s,
  );
  expect(timeline).not.toContain('discovery');
  expect(await must(['show', session.id, '--full'])).toContain('discovery');

  const [edit] = ofType(records, 'bugfix');
  const file = box.write('shop/src/cart.js', '');
  rmSync(file);
  expect(await must(['show', edit.id])).toMatch(/Stale +since deleted: src\/cart\.js.*Change\n {2}-sum/s);
});

test('every view fits a narrow screen, and stored text cannot act on it', async () => {
  const tricks = '\u001b]0;owned\u0007\u001b[2J\u009b31m\u202egnp\u2066';
  const wide = `購物車的總額為什麼不對 👩‍💻 ${tricks} `.repeat(6);
  const story = (session) =>
    repair(session)
      .prompt(wide)
      .bashFails('npm run seed', `Error: ${wide}`)
      .stop(`## ${wide}\n\n&#x202e;&#27;[2J ${wide}\n\n| a | b |\n|---|---|\n| ${wide} | ${wide} |\n\n- ${wide}`);
  const { must, answer, session } = await shop({ story });
  const views = [[], ['list', '-t', 'all', '-a'], ['sessions'], ['projects'], ['failures'], ['show', answer.id]];
  for (const args of [...views, ['show', session.id, '--full'], ['forget', '--all', '--dry-run']]) {
    const screen = await must(args, { env: { COLUMNS: '48' } });
    expect(screen).not.toMatch(/[^\n\P{Cc}]|[\u202a-\u202e\u2066-\u2069]/u);
    // A path is left whole, so that it can be copied.
    const tooWide = screen.split('\n').filter((line) => stringWidth(line) > 48 && !line.includes('jotkeep-test-'));
    expect(tooWide, args.join(' ')).toEqual([]);
  }
  const exported = await must(['export']);
  expect(exported).not.toContain('\u202e');
});
