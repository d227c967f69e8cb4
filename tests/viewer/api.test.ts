import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANSWER, filledSandbox, QUESTION, SHORT_ANSWER, viewerFor } from '../support/library.ts';
import { claudeSession } from '../support/transcript.ts';

const ids = (records) => records.map(({ id }) => id);

test('lists, reads and searches as the commands do', async () => {
  const box = await filledSandbox();
  const viewer = await viewerFor(box);
  const { projects, initial: project } = await viewer.json('library');
  expect(projects.map(({ name }) => name).sort()).toEqual(['blog', 'shop']);
  expect(projects.find(({ id }) => id === project).name).toBe('shop');

  expect((await viewer.json(`lists/sessions/all?project=${project}`)).cards).toHaveLength(1);
  expect(await viewer.json('lists/sessions/all?limit=1')).toMatchObject({ cards: [{}], more: true });
  expect(await viewer.json('lists/failures/open')).toEqual({ cards: [], more: false });
  const [failure] = (await viewer.json('lists/failures/resolved')).cards;
  const { sightings } = await viewer.json(`records/${failure.id}`);
  expect(sightings.map(({ outcome }) => outcome)).toEqual(['fixed', 'unresolved']);

  const [answer] = (await viewer.json('lists/answers/saved')).cards;
  const { record, file } = await viewer.json(`records/${answer.id.slice(0, 8)}`);
  expect(record).toMatchObject({ text: ANSWER, prompt: QUESTION });
  expect(existsSync(file.path)).toBe(true);
  expect(ids((await viewer.json(`records/${record.prompt_id}`)).related)).toEqual([answer.id]);

  for (const filters of [{}, { type: 'saved' }, { file: join(box.shop, 'src/basket.ts') }, { since: '2026-03-01' }]) {
    const flags = Object.entries(filters).flatMap(([name, value]) => [`--${name}`, value]);
    const expected = await box.json(['search', 'basket total?', '--limit', '20', ...flags], { cwd: box.shop });
    const query = new URLSearchParams({ q: 'basket total?', limit: '20', project, ...filters });
    expect(expected).not.toEqual([]);
    expect(ids((await viewer.json(`search?${query}`)).cards)).toEqual(ids(expected));
  }
  expect((await viewer.json('search?q=marmal')).cards[0].snippet).toContain('marmalade');
  expect((await viewer.json(`search?q=marmal&project=${project}`)).cards).toEqual([]);
  expect((await viewer.json('search?since=whenever')).message).toBe('"whenever" is not a date.');
});

test('counts by local day, and follows the plan through a session', async () => {
  const box = await filledSandbox();
  const viewer = await viewerFor(box, { env: { TZ: 'Pacific/Honolulu' } });
  const { initial: project } = await viewer.json('library');
  const { days, activity, recurring, counts } = await viewer.json(`overview?project=${project}`);
  expect(days.slice(-2)).toEqual(['2026-03-01T10:00:00.000Z', '2026-03-02T10:00:00.000Z']);
  expect(Object.fromEntries(Object.entries(activity).map(([name, byDay]) => [name, byDay.slice(-3)]))).toEqual({
    prompts: [0, 2, 1],
    edits: [0, 2, 0],
    checks: [0, 3, 0],
    answers: [0, 1, 0],
  });
  expect(recurring.map(({ byDay }) => byDay.slice(-3))).toEqual([[0, 2, 0]]);
  expect(counts).toMatchObject({ session: 1, open: 0, resolved: 1 });

  const [session] = (await viewer.json(`lists/sessions/all?project=${project}`)).cards;
  const { entries } = await viewer.json(`records/${session.id}/timeline`);
  const plans = entries.filter(({ type }) => type === 'plan');
  expect(plans.map(({ done, total, changed }) => [done, total, changed.length])).toEqual([
    [0, 3, 3],
    [2, 3, 2],
  ]);
  expect(entries.filter(({ type }) => type === 'reads').map(({ cards }) => cards.length)).toEqual([2]);
});

test('saves and forgets for real, and a preview changes nothing', async () => {
  const box = await filledSandbox();
  const viewer = await viewerFor(box);
  const [{ id }] = (await viewer.json('search?q=gazebo&type=response')).cards;
  const { path } = await viewer.json(`records/${id}/save`, 'POST');
  expect(await viewer.json(`records/${id}/loss`)).toMatchObject({ records: { response: 1 }, files: [path] });
  expect(readFileSync(path, 'utf8')).toContain(SHORT_ANSWER);

  await viewer.json(`records/${id}/forget`, 'POST');
  expect(existsSync(path)).toBe(false);
  expect(box.filesHolding('ships on Monday', box.data)).toEqual([]);
  expect((await viewer.json(`records/${id}`)).message).toContain('has been forgotten');
});

test('sees what happens while it runs, and outlives broken settings', async () => {
  const box = await filledSandbox();
  const viewer = await viewerFor(box);
  const later = claudeSession({ cwd: box.shop }).hook('SessionStart', { source: 'startup' }).prompt('Add a quince jam');
  const told = (await box.hook(later.payloads[0])).hookSpecificOutput.additionalContext;
  await box.hook(later.payloads[1]);
  expect((await viewer.json('search?q=quince&type=prompt')).cards).toHaveLength(1);
  const recall = (await viewer.json('overview')).recalls.at(-1);
  expect(recall).toMatchObject({ occasion: 'session-start', size: told.length });
  expect(told).toContain(recall.cards[0].id);

  writeFileSync(join(box.data, 'settings.json'), '{');
  expect((await viewer.json('overview')).message).toContain('settings.json');
  box.settings({});
  expect((await viewer.ask('overview')).status).toBe(200);
});
