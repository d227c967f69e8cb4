import { execFileSync } from 'node:child_process';
import { appendFileSync, chmodSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { sandbox } from '../support/sandbox.ts';
import { analysis, ofKind, play } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const filesIn = (folder) =>
  existsSync(folder)
    ? readdirSync(folder)
        .filter((name) => name.endsWith('.md'))
        .sort()
    : [];
const answering = (cwd, text = analysis(), options = {}) =>
  claudeSession({ cwd, ...options })
    .prompt('Why is the total: "too low"?\n---\n# Really')
    .stop(text);
const dump = async (box, session, title = '') =>
  (await play(box, session.hook('UserPromptSubmit', { prompt: `/dump ${title}`.trim() }))).reason;

test('a saved answer is a Markdown file, verbatim under its front matter and dated locally', async () => {
  const box = sandbox({ homeName: `Sam O'Neil` });
  const cwd = box.repository('商店 "new" a\\b');
  const session = answering(cwd, analysis(), { start: '2026-03-02T23:30:00.000Z' });
  const reply = await play(box, session, { env: { TZ: 'Asia/Kolkata' } });

  const [response] = ofKind(await box.records(), 'response');
  expect(basename(response.file)).toMatch(/^RESPONSE_2026-03-03_[a-z-]*total[a-z-]*\.md$/);
  expect(reply).toEqual({ systemMessage: `Saved → responses/${basename(response.file)}` });
  const [, frontMatter, body] = readFileSync(response.file, 'utf8').match(/^---\n(.*?)\n---\n\n(.*)$/s);
  expect(body).toBe(`${analysis()}\n`);
  expect(parse(frontMatter)).toEqual({
    id: response.id,
    title: response.title,
    date: '2026-03-03T05:00:01+05:30',
    prompt: 'Why is the total: "too low"?\n---\n# Really',
    branch: 'main',
    commit: box.git(cwd, 'rev-parse', 'HEAD'),
    session: session.id,
    score: response.score,
  });
});

test('a taken name gets the time and then a counter, and the same answer is saved once', async () => {
  const box = sandbox();
  const cwd = box.repository();
  for (const ending of ['', ' ', ' One.', ' Two.'])
    await play(box, answering(cwd, `${analysis()}\n\n${ending}`), { env: { TZ: 'UTC' } });
  expect(filesIn(join(cwd, 'responses')).map((name) => name.replace(/^.*[a-z]\b(?=[-\d]*\.md)/, ''))).toEqual([
    '-090001-2.md',
    '-090001.md',
    '.md',
  ]);
});

test('a file that was edited or deleted stays so, and save writes it again', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const session = answering(cwd);
  await play(box, session);
  const [{ id, file }] = ofKind(await box.records(), 'response');

  rmSync(file);
  expect(await box.hook(session.payloads.at(-1))).toEqual({});
  await box.must(['import', '--files']);
  expect(filesIn(join(cwd, 'responses'))).toEqual([]);

  await box.must(['save', id]);
  appendFileSync(file, 'My own note.\n');
  await box.must(['save', id]);
  expect(readFileSync(file, 'utf8')).toContain('My own note.');
  expect(filesIn(join(cwd, 'responses'))).toHaveLength(2);
});

test.each([
  ['no such folder', {}],
  ['a source folder', { 'responses/errors.js': '' }],
  ['a source folder with rules of its own', { 'responses/errors.js': '', 'responses/.gitignore': '*.log\n' }],
])('git and npm see nothing new: %s', async (_, files) => {
  const box = sandbox();
  const cwd = box.repository();
  const tracked = { 'package.json': '{"name":"shop","version":"1.0.0"}', ...files };
  for (const [path, content] of Object.entries(tracked)) box.write(join(cwd, path), content);
  box.git(cwd, 'add', '.');
  box.git(cwd, 'commit', '-m', 'More');

  expect((await play(box, answering(cwd))).systemMessage).toMatch(/^Saved → responses\//);
  expect(box.git(cwd, 'status', '--porcelain')).toBe('');
  const env = { ...box.env, PATH: process.env.PATH };
  const packed = execFileSync('npm', ['pack', '--dry-run', '--json', '--offline'], {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
  expect(packed).toContain('README.md');
  expect(packed).not.toContain('RESPONSE_');
  box.write(join(cwd, 'responses/new.js'), '');
  expect(box.git(cwd, 'status', '--porcelain', '-uall')).toBe('?? responses/new.js');
});

test('files go to the main checkout from a worktree, and to the home outside git', async () => {
  const box = sandbox();
  const cwd = box.repository();
  box.git(cwd, 'worktree', 'add', '../coupons');
  await play(box, answering(join(box.home, 'coupons')));
  await play(box, answering(box.home));
  expect(
    ['shop/responses', 'coupons/responses', '.claude/responses'].map(
      (folder) => filesIn(join(box.home, folder)).length,
    ),
  ).toEqual([1, 0, 1]);
});

test('settings choose the folder, let a team commit the files, and silence the notice', async () => {
  const box = sandbox();
  const cwd = box.repository();
  box.settings({ responses: { folder: 'docs/answers', commitFiles: true, notices: false } });
  expect(await play(box, answering(cwd))).toEqual({});
  expect(box.git(cwd, 'status', '--porcelain', '-uall')).toMatch(/^\?\? docs\/answers\/RESPONSE_\S+\.md$/);
});

test('"Saved" is not said when the file could not be written', async () => {
  const box = sandbox();
  const cwd = box.repository();
  box.write(join(cwd, 'responses'), 'a file in the way');
  const { systemMessage } = await play(box, answering(cwd));
  const [response] = ofKind(await box.records(), 'response');
  expect(response.file).toBeNull();
  expect(systemMessage).not.toContain('Saved');
  expect(systemMessage).toContain(`jotkeep save ${response.id}`);
});

test('a middling answer gets an offer, a slight one nothing, and /dump saves either', async () => {
  const box = sandbox();
  const cwd = box.repository();
  const session = claudeSession({ cwd });
  expect(await dump(box, session)).toContain('no answer yet');

  box.settings({ responses: { saveAt: 99 } });
  expect((await play(box, session.prompt('Explain').stop(analysis()))).systemMessage).toMatch(
    /^Score \d+ \(.+ \+\d.*\/dump/,
  );
  expect(await play(box, session.prompt('And the port?').stop('It is 8443.'))).toEqual({});
  expect(filesIn(join(cwd, 'responses'))).toEqual([]);

  expect(await dump(box, session)).toMatch(/^Saved → responses\/RESPONSE_/);
  expect(await dump(box, session, 'Staging port')).toMatch(/_staging-port\.md$/);
  await box.must(['import', '--reread']);
  const records = await box.records();
  expect(filesIn(join(cwd, 'responses'))).toHaveLength(1);
  expect(ofKind(records, 'response').at(-1)).toMatchObject({
    text: 'It is 8443.',
    title: 'Staging port',
    verdict: 'save',
  });
  expect(ofKind(records, 'prompt')).toHaveLength(2);
});

test("a subagent's report is kept without a file or a notice", async () => {
  const box = sandbox();
  const cwd = box.repository();
  const session = claudeSession({ cwd }).hook('SubagentStop', {
    agent_id: 'a1',
    agent_type: 'Explore',
    last_assistant_message: analysis(),
  });
  expect(await play(box, session.stop('Done.'))).toEqual({});
  expect(ofKind(await box.records(), 'response').find(({ origin }) => origin === 'subagent')).toMatchObject({
    verdict: 'save',
    file: null,
  });
});

test('the desktop is notified, with the title as plain text', async () => {
  const box = sandbox();
  const notifier = box.write('bin/notify-send', '#!/bin/sh\nprintf "%s\\n" "$@" > "$HOME/notified"\n');
  chmodSync(notifier, 0o755);
  const env = { PATH: `${join(box.home, 'bin')}:${box.env.PATH}` };
  await play(box, answering(box.repository(), analysis('cart & tax total')), { env });
  await vi.waitFor(
    () =>
      expect(readFileSync(join(box.home, 'notified'), 'utf8')).toMatch(/--\nResponse saved\n.*cart &amp; tax total/i),
    10_000,
  );
});

test('a file written at an interruption is announced at the next stop', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() }).prompt('Why?').text(analysis()).read('src/cart.js');
  expect(await play(box, session.hook('Interrupt'))).toEqual({});
  expect(filesIn(join(box.home, 'shop/responses'))).toHaveLength(1);
  expect((await play(box, session.prompt('Go on').stop('Done.'))).systemMessage).toMatch(/^Saved → /);
});

test('a link named responses is not followed', async () => {
  const box = sandbox();
  const cwd = box.repository();
  symlinkSync(dirname(box.write('public/index.html', '')), join(cwd, 'responses'));
  await play(box, answering(cwd));
  expect([readdirSync(join(box.home, 'public')), filesIn(join(box.home, '.claude/responses')).length]).toEqual([
    ['index.html'],
    1,
  ]);
});
