import { appendFileSync, existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { forgetRecords } from '../../src/capture/forget.ts';
import { idOf } from '../../src/memory/ids.ts';
import { memoryIn } from '../support/memory.ts';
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

describe.each([
  ['where it was captured', false],
  ['in a store restored from an export', true],
])('what quotes a forgotten record loses its words, %s', (_, restored) => {
  async function forgetIn(sessions, choose) {
    const source = sandbox();
    const transcripts = sessions.map((session) => session.write(source.home));
    await source.must(['import', ...transcripts]);
    const backup = source.write('backup.jsonl', await source.must(['export', '--all']));
    const box = restored ? sandbox() : source;
    await box.must(['import', backup]);
    await box.must(['forget', '--yes', choose(await box.records()).id]);
    await box.must(['import', backup]);
    return { left: box.filesHolding('quokka', box.data), records: await box.records() };
  }

  test("an edit's title", async () => {
    const session = claudeSession()
      .text('Let me fix the quokka rounding in the cart total:')
      .edit('src/cart.js', 'a', 'b');
    const { left, records } = await forgetIn([session], (all) => {
      expect(ofKind(all, 'observation')[0].title).toContain('quokka');
      return ofKind(all, 'response')[0];
    });
    expect([left, ofKind(records, 'observation').length]).toEqual([[], 1]);
  });

  test("another session's fix", async () => {
    const failed = claudeSession().bashFails('python report.py', 'bash: python: command not found', 127);
    const worked = claudeSession().wait(9000).bash('python3 report.py --quokka', 'ok');
    const { left, records } = await forgetIn([failed, worked], (all) => {
      expect(lessons(all)[0].fix.command).toContain('quokka');
      return ofKind(all, 'session')[1];
    });
    expect([left, lessons(records)[0].fix]).toEqual([[], null]);
  });

  test('the approval of a plan', async () => {
    const plan = '# Quokka coupons\n\nStore them in SQLite.';
    const session = claudeSession().tool('ExitPlanMode', { plan }, { result: { plan } });
    expect((await forgetIn([session], (all) => ofKind(all, 'response')[0])).left).toEqual([]);
  });
});

test('a file written anew without its prompt still counts as unedited after an older export is imported', async () => {
  const { box, records, backup, holding } = await marked();
  await box.must(['forget', ofKind(records, 'prompt')[0].id]);
  await box.must(['import', backup]);
  await box.must(['forget', ofKind(records, 'response')[0].id]);
  expect(holding('frobnix')).toEqual([]);
});

test('a forget that dies before it has wiped the file is finished by the next command', async () => {
  const { box, records, holding } = await marked();
  const memory = memoryIn(box.home);
  memory.store.write(() => forgetRecords(memory, ofType(records, 'bugfix'), new Date().toISOString()));
  expect(holding('wibblex')).not.toEqual([]);
  await box.must(['list']);
  expect(holding('wibblex')).toEqual([]);
});

test('forgetting a prompt leaves the title that the user gave to its answer', async () => {
  const { box, records } = await marked();
  await box.must(['save', ofKind(records, 'response')[0].id, '--title', 'Mine']);
  await box.must(['forget', ofKind(records, 'prompt')[0].id]);
  expect(ofKind(await box.records(), 'response')).toMatchObject([{ title: 'Mine', prompt: null }]);
});

test('an export cannot delete a file, replace a record of another kind, or redirect a session', async () => {
  const { box, records } = await marked();
  const bystander = box.write('notes/RESPONSE_2026-01-01_mine.md', 'Mine.');
  const [[response], [session]] = [ofKind(records, 'response'), ofKind(records, 'session')];
  const planted = { ...response, id: 'p'.repeat(13), file_digests: { [bystander]: idOf('Mine.') } };
  const rows = [
    [planted, { ...response, kind: 'note' }, { ...session, folder: box.repository('other') }],
    [{ ...planted, kind: 'forgotten' }],
  ];
  for (const file of rows)
    await box.must(['import', box.write('handed.jsonl', file.map((row) => JSON.stringify(row)).join('\n'))]);
  expect(existsSync(bystander)).toBe(true);
  expect((await box.records()).filter(({ id }) => id !== planted.id)).toEqual(records);
});
