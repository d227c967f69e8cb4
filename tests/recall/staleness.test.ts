import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { stalenessOf } from '../../src/recall/staleness.ts';
import { sandbox, scratch } from '../support/sandbox.ts';
import { daysAgo, shop } from './shop.ts';

const FILES = ['src/kept.js', 'src/touched.js', 'src/edited.js', 'src/dirty.js', 'src/gone.js', 'src/库存 [1].js'];

/** The files were written ten days ago, and memories are made three days ago. */
function repository() {
  const box = sandbox();
  const root = box.repository();
  const git = (...args) => box.git(root, ...args);
  const write = (path, text) => box.write(join(root, path), text);
  for (const path of FILES) utimesSync(write(path, 'first\n'), new Date(daysAgo(10)), new Date(daysAgo(10)));
  const commit = (...options) => {
    git('add', '--all');
    git('commit', '--quiet', '--message', 'Work', ...options);
  };
  commit('--date', daysAgo(10));
  const memory = shop({ root });
  return {
    ...memory,
    root,
    git,
    write,
    commit,
    of: (record, branch = 'main') => stalenessOf(memory.store, [record], root, branch).get(record.id),
  };
}

test('files that have changed or gone are told from those that were only written again', () => {
  const { observation, answer, write, commit, root, of } = repository();
  const decision = observation('decision', 'Keep it small', { files: [...FILES, '/etc/elsewhere', '../outside.js'] });
  const named = answer(
    'Layout',
    'See `src/edited.js`, src/gone.js:12 and src/kept.js. We might add src/never.js or Node.js.',
  );
  expect([of(decision), of(named)]).toEqual([undefined, undefined]);

  write('src/edited.js', 'second\n');
  write('src/库存 [1].js', 'second\n');
  rmSync(join(root, 'src/gone.js'));
  commit();
  write('src/touched.js', 'first\n');
  write('src/dirty.js', 'second\n');
  expect(of(decision)).toEqual({
    changed: ['src/edited.js', 'src/dirty.js', 'src/库存 [1].js'],
    gone: ['src/gone.js'],
    unmerged: null,
  });
  expect(of(named)).toEqual({ changed: ['src/edited.js'], gone: ['src/gone.js'], unmerged: null });
});

test('a file that an answer names is gone as soon as it is deleted, before any commit', () => {
  const { answer, root, of } = repository();
  rmSync(join(root, 'src/gone.js'));
  expect(of(answer('Layout', 'See src/gone.js.')).gone).toEqual(['src/gone.js']);
});

test("committing a memory's own work later does not make it stale", () => {
  const { observation, write, commit, of } = repository();
  utimesSync(write('src/edited.js', 'second\n'), new Date(daysAgo(4)), new Date(daysAgo(4)));
  const edit = observation('bugfix', 'Fix it', { files: ['src/edited.js'] });
  commit();
  expect(of(edit)).toBeUndefined();
});

test('work on a branch is marked until that is merged or checked out', () => {
  const { decision, git, write, commit, of, start } = repository();
  git('switch', '--quiet', '--create', 'refunds');
  write('src/refund.js', 'new\n');
  commit();
  const record = decision('Refund to the original card', { branch: 'refunds' });
  expect(of(record, 'refunds')).toBeUndefined();

  git('switch', '--quiet', 'main');
  expect(start().text).toContain('(from the unmerged branch "refunds")');
  expect(of(decision('On a deleted branch', { branch: '--help' }))).toBeUndefined();
  git('merge', '--quiet', 'refunds');
  expect(of(record)).toBeUndefined();
});

test('outside git the file system decides, and a folder that is not here says nothing', () => {
  const { store, decision } = shop();
  const root = scratch();
  sandbox().write(join(root, 'new.js'), '');
  const record = decision('Keep it small', { files: ['new.js', 'gone.js'] });
  expect(stalenessOf(store, [record], root, null).get(record.id)).toEqual({
    changed: ['new.js'],
    gone: ['gone.js'],
    unmerged: null,
  });
  expect(stalenessOf(store, [record], join(root, 'absent'), null).size).toBe(0);
});
