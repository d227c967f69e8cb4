import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { analysis, failing, idsOf, lessons, ofKind, ofType, PASSING, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

test('a live session is kept whole, and importing it adds nothing', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const session = repair(claudeSession({ cwd }));
  await play(box, session);

  const records = await box.records();
  const observations = ofKind(records, 'observation');
  expect(observations.map(({ type }) => type).sort()).toEqual([
    'bugfix',
    'discovery',
    'failed_attempt',
    'failed_attempt',
    'vr_check',
    'vr_check',
  ]);
  expect(ofType(records, 'bugfix')[0]).toMatchObject({
    importance: 7,
    files: ['src/cart.js'],
    created_at: '2026-03-02T09:00:08.000Z',
  });
  expect(lessons(records)).toMatchObject([
    { status: 'resolved', recurrence: 1, fix: { changes: [{ files: ['src/cart.js'] }] } },
  ]);
  expect(ofKind(records, 'response')).toMatchObject([
    {
      verdict: 'save',
      origin: 'final',
      prompt: 'Why is the cart total too low?',
      message_uuid: session.rows.at(-1).uuid,
    },
  ]);
  expect(ofKind(records, 'session')).toMatchObject([
    {
      goal: 'Why is the cart total too low?',
      branch: 'main',
      files_changed: ['src/cart.js'],
      checks: { passed: 1, failed: 1 },
      open_failures: [],
    },
  ]);

  await box.must(['import', '--reread']);
  expect(await box.records()).toEqual(records);

  const elsewhere = sandbox();
  await elsewhere.must(['import', session.write(box.home)]);
  const withoutWhatOnlyHooksSee = (all) =>
    JSON.parse(JSON.stringify(all, (key, value) => (/^(commit|file|file_digests)$/.test(key) ? undefined : value)));
  expect(withoutWhatOnlyHooksSee(await elsewhere.records())).toEqual(withoutWhatOnlyHooksSee(records));
});

test('memory stays whole once the host has deleted its transcripts, and is for its owner alone', async () => {
  const box = sandbox();
  await play(box, repair(claudeSession({ cwd: box.repository() })));
  const records = await box.records();
  rmSync(join(box.home, '.claude/projects'), { recursive: true });
  await play(box, claudeSession({ cwd: join(box.home, 'shop') }).hook('SessionStart', { source: 'startup' }), {
    transcript: false,
  });
  expect(await box.records()).toEqual(records);

  const made = [box.data, join(box.home, 'shop/responses')].flatMap((folder) => [
    folder,
    ...readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  ]);
  expect(made.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
});

test('with no transcript, the payloads alone are kept', async () => {
  const box = sandbox();
  const reply = await play(box, repair(claudeSession({ cwd: box.repository() })), { transcript: false });
  const records = await box.records();
  expect(reply.systemMessage).toMatch(/^Saved → /);
  expect(lessons(records)).toMatchObject([{ status: 'resolved' }]);
  expect(ofKind(records, 'response')).toMatchObject([{ message_uuid: null, prompt: 'Why is the cart total too low?' }]);
});

test('a file read again is one observation in a session, and a new one in the next', async () => {
  const box = sandbox();
  const cwd = box.repository();
  await play(box, claudeSession({ cwd }).read('src/cart.js').read('src/cart.js').read('src/tax.js'));
  await play(box, claudeSession({ cwd }).read('src/cart.js'));
  const reads = ofType(await box.records(), 'discovery');
  expect(reads.map(({ files, tool_use_ids }) => [files[0], tool_use_ids.length])).toEqual([
    ['src/cart.js', 2],
    ['src/tax.js', 1],
    ['src/cart.js', 1],
  ]);
});

test('the next session start picks up what a dead session left in its transcript', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const dying = claudeSession({ cwd }).prompt('Why is the cart total too low?');
  await play(box, dying);
  dying.text(analysis()).bashFails('npm test', failing()).write(box.home);

  await play(box, claudeSession({ cwd }).hook('SessionStart', { source: 'startup' }));
  const records = await box.records();
  expect(ofKind(records, 'response')).toMatchObject([
    { origin: 'mid_turn', file: expect.stringContaining('RESPONSE_') },
  ]);
  expect(lessons(records)).toHaveLength(1);
});

test('a background command gets its outcome from the notification', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() }).bash('npm test', '', { backgroundTaskId: 'b1' });
  await play(box, session);
  expect(ofKind(await box.records(), 'observation')).toEqual([]);

  const fields = `<task-id>b1</task-id><tool-use-id>${session.lastCallId}</tool-use-id><status>failed</status>`;
  session.prompt(
    `<task-notification>${fields}<summary>Background command "tests" failed with exit code 1</summary></task-notification>`,
  );
  await play(box, session.stop('The tests fail.'));
  const records = await box.records();
  expect(ofType(records, 'vr_check')).toMatchObject([{ passed: false, tool_use_ids: [session.lastCallId] }]);
  expect(lessons(records)).toMatchObject([{ recurrence: 1 }]);
  expect(ofKind(records, 'prompt')).toEqual([]);
});

test('the plan follows the task tools', async () => {
  const box = sandbox();
  const todos = (status) => ({
    todos: [
      { content: 'Fix the total', status },
      { content: 'Add coupons', status: 'pending' },
    ],
  });
  await play(
    box,
    claudeSession({ cwd: box.repository() })
      .tool('TodoWrite', todos('in_progress'))
      .tool('TodoWrite', todos('completed')),
  );
  expect(ofKind(await box.records(), 'session')[0].plan).toEqual([
    { item: 'Fix the total', status: 'completed' },
    { item: 'Add coupons', status: 'pending' },
  ]);
});

test('what happens during a pause stays out, also when the transcript is read later', async () => {
  const box = sandbox();
  const cwd = box.repository();
  await box.must(['pause']);
  const session = claudeSession({ cwd, start: new Date().toISOString() }).prompt('The merger closes on Friday');
  await play(box, session);
  expect((await play(box, session.hook('SessionStart', { source: 'resume' }))).systemMessage).toContain('paused');
  await box.must(['resume']);
  await play(box, session.wait(60_000).prompt('Run the tests').bash('npm test', PASSING).stop('They pass.'));
  await box.must(['import', '--reread']);

  expect(ofKind(await box.records(), 'prompt')).toMatchObject([{ text: 'Run the tests' }]);
  expect(box.filesHolding('merger', box.data)).toEqual([]);
});

test('an export imports to the same records, however often', async () => {
  const box = sandbox();
  await play(box, repair(claudeSession({ cwd: box.repository() })));
  const records = await box.records();
  const other = sandbox();
  const backup = other.write('backup.jsonl', await box.must(['export', '--all']));
  for (const target of [other, other, box]) {
    await target.must(['import', backup]);
    expect(await target.records()).toEqual(records);
  }
  expect(new Set(idsOf(records)).size).toBe(records.length);
});

test('/dump does not pass an older answer off as one given during a pause', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() }).prompt('Which port?').stop('It is 8443.');
  await play(box, session);
  await box.must(['pause']);
  await box.must(['resume']);
  expect((await play(box, session.hook('UserPromptSubmit', { prompt: '/dump' }))).reason).toMatch(
    /^Nothing was saved.*paused/,
  );
});

test("an excluded repository's worktree stays out once it has been removed", async () => {
  const box = sandbox();
  const repository = box.repository();
  box.settings({ exclude: { projects: [repository] } });
  box.git(repository, 'worktree', 'add', '../coupons');
  await play(box, repair(claudeSession({ cwd: join(box.home, 'coupons'), branch: 'zebra-merger' })));
  box.git(repository, 'worktree', 'remove', '../coupons');
  await box.must(['import']);
  expect([await box.records(), box.filesHolding('zebra', box.data)]).toEqual([[], []]);
});
