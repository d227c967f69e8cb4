import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { claudeSession } from '../support/transcript.ts';
import { shop } from './shop.ts';

test('a project is the current one, or is chosen by folder, name or id, even once its folder has gone', async () => {
  const { box, cwd, session, run, must, json } = await shop();
  const others = ['/gone/work/app', '/gone/personal/app', 'C:\\code\\ledger', '/gone/docs'];
  const [work, , ledger] = others.map((folder) => {
    const other = claudeSession({ cwd: folder }).prompt(`Look at ${folder}`);
    other.write(box.home);
    return other.id;
  });
  box.write('shop/docs/index.md', '');
  await must(['import']);
  const sessions = async (...args) => (await json(['sessions', ...args])).map(({ session_id }) => session_id);

  expect(await sessions()).toEqual([session.id]);
  expect(await sessions('--all')).toHaveLength(5);
  for (const given of ['./docs', '~/shop', 'shop', 'README.md']) {
    expect(await sessions('--project', given), given).toEqual([session.id]);
  }
  for (const given of ['/gone/work/app/', 'folder:/gone/work/app']) {
    expect(await sessions('--project', given), given).toEqual([work]);
  }
  for (const given of ['Ledger', 'C:\\code\\ledger'])
    expect(await sessions('--project', given), given).toEqual([ledger]);
  expect(await sessions('--project', '/never/seen')).toEqual([]);

  expect((await run(['list', '--project', 'app'])).stderr).toMatch(/more than one project.*\/gone\/work\/app/s);
  expect((await run(['list', '--project', 'docs'])).stderr).toContain('more than one project');
  expect(await run(['list', '--project', 'nope'])).toMatchObject({ code: 1 });
  expect((await json(['projects'])).map(({ name }) => name).sort()).toEqual(['app', 'app', 'docs', 'ledger', 'shop']);

  renameSync(cwd, `${cwd}-renamed`);
  expect(await box.json(['sessions', '--project', cwd])).toMatchObject([{ session_id: session.id }]);
});
