import { appendFileSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ofKind } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';
import { hasTerminal, onTerminal, shop } from './shop.ts';

const alive = async (box) => (await box.records()).filter(({ kind }) => kind !== 'forgotten');

test('with no terminal, a named id goes at once, with its file', async () => {
  const { box, must, run, answer } = await shop({ importArgs: ['--files'] });
  expect(await must(['forget', answer.id, '--dry-run'])).toMatch(/^Would forget .*RESPONSE_/s);
  expect(await run(['forget', answer.id, 'zzzz'])).toMatchObject({ code: 1 });
  expect(existsSync(answer.file)).toBe(true);

  expect(await must(['forget', answer.id.slice(0, 7), '--all'])).toMatch(/^Forgot \d+ records?, .* 1 response file\./);
  expect(existsSync(answer.file)).toBe(false);
  expect((await run(['show', answer.id])).stderr).toContain('has been forgotten');
  expect(ofKind(await alive(box), 'prompt')).toHaveLength(1);
});

test('it names the edited files and the copies that it leaves', async () => {
  const { box, must, answer } = await shop({ importArgs: ['--files'] });
  appendFileSync(answer.file, 'My own remark.\n');
  box.write('.jotkeep/damaged-1/memory.db', '');
  expect(await must(['forget', answer.id])).toMatch(/you edited them\n.*RESPONSE_.*yours to delete\n.*damaged-1/s);
  expect(existsSync(answer.file)).toBe(true);
});

test('a bulk target needs --yes, and a misread one is refused', async () => {
  const { box, run, records, session, answer } = await shop();
  for (const [args, words] of [
    [['--project', '.'], '--yes'],
    [['--all'], '--yes'],
    [['--session', session.id], '--yes'],
    [['--older-than', '2026-04-01'], '--yes'],
    [['--yes'], 'Nothing was named'],
    [['--yes', '--project', ''], 'is empty'],
    [['--yes', '--older-than', 'tomorrow'], 'not in the past'],
    [['--yes', '--older-than', ''], 'is not a date'],
    [['--yes', '--session', answer.id], 'is not a session'],
    [['--yes', answer.id, '--older-than', '1d'], 'cannot be combined'],
  ]) {
    expect(await run(['forget', ...args])).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
  }
  expect(await box.records()).toEqual(records);
});

test('age, session and project each reach no further than they say', async () => {
  const { box, cwd, must, json } = await shop();
  const [newer] = [
    claudeSession({ cwd, start: '2026-05-01T09:00:00.000Z' }).prompt('Newer here'),
    claudeSession({ cwd, start: '2026-05-02T09:00:00.000Z' }).prompt('Newest here'),
    claudeSession({ cwd: '/gone/ledger' }).prompt('Old elsewhere'),
  ].map((session) => session.write(box.home) && session);
  await must(['import']);
  const prompts = async () => ofKind(await alive(box), 'prompt').map(({ text }) => text);

  await must(['forget', '--older-than', '2026-04-01', '--yes']);
  expect(await prompts()).toEqual(['Old elsewhere', 'Newer here', 'Newest here']);
  const report = await json(['forget', '--session', newer.id, '--yes']);
  expect(report.records.map(({ kind }) => kind).sort()).toEqual(['prompt', 'session']);
  expect(JSON.stringify(report)).not.toContain('Newer here');
  await must(['forget', '--project', '/gone/ledger', '--yes']);
  expect(await prompts()).toEqual(['Newest here']);
  expect(await must(['forget', '--project', '/gone/ledger'])).toContain('nothing to forget');
});

test.runIf(hasTerminal)('a terminal is asked first, and Enter means no', async () => {
  const { box, cwd, records, answer } = await shop();
  const ask = (keys) => onTerminal(box, ['forget', answer.id], { cwd, when: 'for good?', keys });
  expect(await ask('\r')).toMatchObject({ code: 1, screen: expect.stringContaining('Nothing was forgotten') });
  expect(await box.records()).toEqual(records);
  expect(await ask('y')).toMatchObject({ code: 0, screen: expect.stringContaining(answer.title) });
  expect(await alive(box)).not.toContainEqual(answer);
});
