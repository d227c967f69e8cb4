import { expect, test } from 'vitest';
import { importHistory } from '../../src/capture/import.ts';
import { exported, memoryIn } from '../support/memory.ts';
import { sandbox } from '../support/sandbox.ts';
import { failing, lessons, ofKind, PASSING, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const DAY = 86_400_000;
const onDay = (day, cwd = '/projects/shop') =>
  claudeSession({ cwd, start: new Date(Date.UTC(2026, 2, 1) + day * DAY).toISOString() });

async function recordsOf(...sessions) {
  const memory = memoryIn();
  for (const session of sessions) await importHistory(memory, [session.write(memory.environment.userHome)]);
  return exported(memory);
}

test('a failure is one record across sessions, and a different cause is another', async () => {
  const records = await recordsOf(
    onDay(0).bashFails('npm test', failing('counts quantity', 12)),
    onDay(1).bashFails('npm test', failing('counts quantity', 840)).bashFails('npm test', failing('rounds to cents')),
    onDay(1, '/projects/blog').bashFails('npm test', failing('counts quantity')),
  );
  expect(
    lessons(records)
      .map(({ project, recurrence, tool_use_ids }) => [project, recurrence, tool_use_ids.length])
      .sort(),
  ).toEqual([
    ['folder:/projects/blog', 1, 1],
    ['folder:/projects/shop', 1, 1],
    ['folder:/projects/shop', 2, 2],
  ]);
});

test('an edit after which it failed again is an attempt, and the one after which it passed is the fix', async () => {
  const session = onDay(0)
    .bashFails('npm test', failing())
    .edit('src/tax.js', 'rate = 0.2', 'rate = 0')
    .bashFails('npm test', failing())
    .edit('src/cart.js', 'item.price', 'item.price * item.quantity')
    .bash('npm test', PASSING);
  expect(lessons(await recordsOf(session))).toMatchObject([
    {
      status: 'resolved',
      recurrence: 2,
      attempts: [{ files: ['src/tax.js'] }],
      fix: { changes: [{ files: ['src/cart.js'], diff: expect.stringContaining('+item.price * item.quantity') }] },
    },
  ]);
});

test.each([
  ['in order', (a, b) => [a, b]],
  ['newest first', (a, b) => [b, a]],
])('a later session resolves it, imported %s', async (_, order) => {
  const failed = onDay(0).bashFails('npm test', failing());
  const fixed = onDay(2).edit('src/cart.js', 'item.price', 'item.price * item.quantity').bash('npm test', PASSING);
  const records = await recordsOf(...order(failed, fixed));
  expect(lessons(records)).toMatchObject([{ status: 'resolved', fix: { changes: [{ session_id: fixed.id }] } }]);
  expect(ofKind(records, 'session').flatMap(({ open_failures }) => open_failures)).toEqual([]);
});

test.each([
  ['some other test', () => onDay(1).bash('npx vitest run tests/tax.test.js', PASSING)],
  ['another project', () => onDay(1, '/projects/blog').bash('npm test', PASSING)],
  ['a month later', () => onDay(30).bash('npm test', PASSING)],
])('a pass resolves nothing: %s', async (_, later) => {
  const records = await recordsOf(onDay(0).bashFails('npm test', failing()), later());
  expect(lessons(records)).toMatchObject([{ status: 'open', fix: null }]);
});

test('a failure that returns is open again, keeps its fix, and hands it to the model', async () => {
  const box = sandbox();
  const cwd = box.repository();
  await play(box, repair(claudeSession({ cwd })));
  const reply = await play(box, claudeSession({ cwd }).bashFails('npm test', failing('counts quantity', 77)));

  const [failure] = lessons(await box.records());
  expect(failure).toMatchObject({ status: 'open', recurrence: 2, fix: { changes: [{ files: ['src/cart.js'] }] } });
  expect(reply.hookSpecificOutput).toEqual({
    hookEventName: 'PostToolUseFailure',
    additionalContext: expect.stringContaining(failure.id),
  });
  expect(reply.hookSpecificOutput.additionalContext).toContain('item.price * item.quantity');
});

test('a failure that came from an export can still be resolved', async () => {
  const [first, second] = [sandbox(), sandbox()];
  await first.must(['import', onDay(0).bashFails('npm test', failing()).write(first.home)]);
  await second.must(['import', second.write('backup.jsonl', await first.must(['export', '--all']))]);
  await second.must(['import', onDay(1).edit('src/cart.js', 'a', 'b').bash('npm test', PASSING).write(second.home)]);
  expect(lessons(await second.records())).toMatchObject([{ status: 'resolved', recurrence: 1 }]);
});
