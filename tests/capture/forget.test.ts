import { appendFileSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { analysis, failing, lessons, ofKind, ofType, PASSING, play } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

/** Each record has a word of its own, which other records and files come to quote. */
async function marked() {
  const box = sandbox();
  const cwd = box.repository();
  const session = claudeSession({ cwd })
    .prompt('Why is the zorblat total too low?')
    .bashFails('npm test', failing('counts the quuxlet'))
    .edit('src/cart.js', 'item.price', 'item.price * wibblex')
    .bash('npm test', PASSING)
    .stop(`${analysis('frobnix sum')}\n\nI chose frobnix rather than floats because floats drift.`);
  await play(box, session);
  const backup = sandbox().write('backup.jsonl', await box.must(['export', '--all']));
  const holding = (word) => [box.data, cwd].flatMap((folder) => box.filesHolding(word, folder));
  return { box, cwd, session, backup, holding, records: await box.records() };
}

test.each([
  ['prompt', 'zorblat', (records) => ofKind(records, 'prompt')],
  ['response', 'frobnix', (records) => ofKind(records, 'response')],
  ['edit', 'wibblex', (records) => ofType(records, 'bugfix')],
  ['failure', 'quuxlet', lessons],
  ['failing check', 'quuxlet', (records) => ofType(records, 'vr_check')],
])('a forgotten %s is gone from every byte, and no import brings it back', async (_, word, choose) => {
  const { box, records, backup, holding } = await marked();
  const [{ id }] = choose(records);
  expect(holding(word)).not.toEqual([]);

  await box.must(['forget', id]);
  expect(holding(word)).toEqual([]);
  await box.must(['import', '--files']);
  await box.must(['import', backup]);
  expect(holding(word)).toEqual([]);
  expect(await box.json(['search', '--all', word])).toEqual([]);

  const after = await box.records();
  expect(Object.keys(after.find((record) => record.id === id)).sort()).toEqual([
    'created_at',
    'id',
    'kind',
    'project',
    'session_id',
  ]);
  for (const other of ['zorblat', 'frobnix', 'wibblex', 'quuxlet'])
    expect(JSON.stringify(after).includes(other)).toBe(other !== word);
});

test('a forgotten session takes its share of a failure, which can be learned again', async () => {
  const { box, cwd, records, backup, holding } = await marked();
  await box.must(['forget', '--yes', ofKind(records, 'session')[0].id]);
  await box.must(['import', '--reread']);
  await box.must(['import', backup]);
  expect(['zorblat', 'frobnix', 'wibblex', 'quuxlet'].flatMap(holding)).toEqual([]);

  await play(box, claudeSession({ cwd }).bashFails('npm test', failing('counts the quuxlet')));
  expect(lessons(await box.records())).toMatchObject([{ recurrence: 1, fix: null }]);
});

test('forgetting by age leaves what is newer, and by project leaves the other projects', async () => {
  const { box, cwd } = await marked();
  const today = new Date().toISOString();
  await play(box, claudeSession({ cwd, start: today }).prompt('Add coupons').stop('Added.'));
  await play(
    box,
    claudeSession({ cwd: box.repository('blog') })
      .prompt('Add comments')
      .stop('Added.'),
  );
  const prompts = async () => ofKind(await box.records(), 'prompt').map(({ text }) => text);

  await box.must(['forget', '--yes', '--older-than', '30d'], { cwd });
  expect(await prompts()).toEqual(['Add comments', 'Add coupons']);
  await box.must(['forget', '--yes', '--project', cwd]);
  expect(await prompts()).toEqual(['Add comments']);
});

test('an edited file is left and named, and an unedited one is found after a rename', async () => {
  const edited = await marked();
  const [response] = ofKind(edited.records, 'response');
  appendFileSync(response.file, 'My own note.\n');
  expect(await edited.box.must(['forget', response.id])).toContain('RESPONSE_');
  expect(existsSync(response.file)).toBe(true);

  const { box, cwd, records } = await marked();
  const renamed = join(box.home, 'store');
  renameSync(cwd, renamed);
  await box.must(['forget', ofKind(records, 'response')[0].id], { cwd: renamed });
  expect(box.filesHolding('frobnix', renamed)).toEqual([]);
});

test('a tombstone in an export erases the record where it is imported', async () => {
  const { box, records, backup } = await marked();
  const other = sandbox();
  await other.must(['import', backup]);
  await box.must(['forget', ofType(records, 'bugfix')[0].id]);
  await other.must(['import', other.write('later.jsonl', await box.must(['export', '--all']))]);
  expect(other.filesHolding('wibblex', other.data)).toEqual([]);
});
