import { mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importHistory } from '../../src/capture/import.ts';
import { projectOfFolder } from '../../src/capture/project.ts';
import { exported, memoryIn } from '../support/memory.ts';
import { sandbox } from '../support/sandbox.ts';
import { failing, lessons, ofType } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

function machine() {
  const box = sandbox();
  const memory = memoryIn(box.home);
  const at = (name) => join(box.home, name);
  const capture = (session, options) => importHistory(memory, [session.write(box.home)], options);
  return { box, memory, at, capture, projectOf: (name) => projectOfFolder(memory, at(name)) };
}

test('a repository is one project from a subfolder, a worktree, a link, a clone, an orphan branch and a new name', () => {
  const { box, at, projectOf } = machine();
  const shop = box.repository();
  const project = `git:${box.git(shop, 'rev-parse', 'HEAD')}`;
  box.git(shop, 'commit', '--allow-empty', '-m', 'Second');
  mkdirSync(at('shop/src'));
  symlinkSync(at('shop/src'), at('link'));
  box.git(shop, 'worktree', 'add', at('coupons'));
  box.git(shop, 'clone', shop, at('clone'));
  box.git(shop, 'clone', shop, at('pages'));
  box.git(at('pages'), 'checkout', '--orphan', 'site');
  box.git(at('pages'), 'commit', '-m', 'Site');
  expect(['shop', 'shop/src', 'link', 'coupons', 'clone', 'pages'].map(projectOf)).toEqual(Array(6).fill(project));
  renameSync(shop, at('store'));
  expect(projectOf('store')).toBe(project);
});

test('folders that only look alike stay apart, as does a new repository in an old place', () => {
  const { box, at, projectOf } = machine();
  for (const name of ['work/app', 'personal/app']) box.repository(name);
  for (const name of ['a/b', 'a-b']) mkdirSync(at(name), { recursive: true });
  const projects = ['work/app', 'personal/app', 'a/b', 'a-b', 'gone/app'].map(projectOf);
  rmSync(at('work/app'), { recursive: true });
  renameSync(box.repository('other'), at('work/app'));
  expect(new Set([...projects, projectOf('work/app')]).size).toBe(6);
});

test('an empty repository hands its memory over at the first commit', async () => {
  const { box, memory, at, capture, projectOf } = machine();
  box.git(box.home, 'init', 'fresh');
  const first = claudeSession({ cwd: at('fresh') })
    .prompt('Start a shop')
    .bashFails('npm test', failing());
  await capture(first);
  box.git(at('fresh'), 'commit', '--allow-empty', '-m', 'First');
  await capture(
    claudeSession({ cwd: at('fresh') })
      .wait(60_000)
      .bashFails('npm test', failing()),
  );
  await capture(first, { reread: true });

  const records = exported(memory);
  expect(projectOf('fresh')).toMatch(/^git:/);
  expect(new Set(records.map(({ project }) => project))).toEqual(new Set([projectOf('fresh')]));
  expect(lessons(records)).toMatchObject([{ recurrence: 2 }]);
});

test('a shallow clone goes by its origin, and joins a full clone of it', async () => {
  const { box, memory, at, capture, projectOf } = machine();
  const origin = box.repository();
  box.git(origin, 'commit', '--allow-empty', '-m', 'Second');
  box.git(box.home, 'clone', '--depth=1', `file://${origin}`, 'shallow');
  await capture(claudeSession({ cwd: at('shallow') }).prompt('Add coupons'));
  expect(projectOf('shallow')).toMatch(/^remote:/);

  box.git(box.home, 'clone', `file://${origin}`, 'full');
  const project = projectOf('full');
  expect([projectOf('shop'), projectOf('shallow'), exported(memory)[0].project]).toEqual([project, project, project]);
});

test('paths are relative to the project, after a cd and on Windows too', async () => {
  const { box, memory, at, capture } = machine();
  box.repository();
  mkdirSync(at('shop/src'));
  await capture(
    claudeSession({ cwd: at('shop/src') })
      .read('cart.js')
      .read('/etc/hosts'),
  );
  await capture(claudeSession({ cwd: 'C:\\Users\\dev\\shop' }).wait(9000).read('C:\\Users\\dev\\shop\\src\\tax.js'));
  expect(ofType(exported(memory), 'discovery').flatMap(({ files }) => files)).toEqual([
    'src/cart.js',
    '/etc/hosts',
    'src/tax.js',
  ]);
});
