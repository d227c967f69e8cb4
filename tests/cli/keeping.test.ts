import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { analysis, ofKind, repair } from '../support/story.ts';
import { shop } from './shop.ts';

test('save writes the last answer whatever it scored, or a named one under a new title', async () => {
  const story = (session) => repair(session).prompt('And the port?').stop('It listens on 4100.');
  const { box, must, run, json, records, failure } = await shop({ story });
  const [, path] = (await must(['save'])).match(/^Saved → (.*)\n$/);
  expect(readFileSync(path, 'utf8')).toContain('It listens on 4100.');
  expect(await must(['save'])).toBe(`Already saved → ${path}\n`);

  const [first] = ofKind(records, 'response');
  expect(await json(['save', first.id, '--title', 'Bundles & totals'])).toMatchObject({
    title: 'Bundles & totals',
    file: expect.stringMatching(/_bundles-+totals\.md$/),
  });
  expect((await run(['save', failure.id])).stderr).toContain('is not a response');
  expect(await box.run(['save'])).toMatchObject({ code: 1, stderr: expect.stringContaining('no answer to save') });
});

test('score judges a text as capture did, however the file was saved', async () => {
  const { box, answer } = await shop({ importArgs: ['--files'] });
  const { verdict, score, signals, title } = answer;
  const windows = box.write('answer.md', `\ufeff${analysis().replaceAll('\n', '\r\n')}`);
  for (const [args, input] of [[[], analysis()], [[windows]], [[answer.file]]]) {
    const judged = await box.json(['score', ...args, '--prompt', answer.prompt], { input });
    expect(judged).toEqual({ verdict, score, signals, title });
  }
  expect(await box.must(['score', windows])).toMatch(/^save {2}score \d+.*\+4 {2}code blocks/s);
  box.settings({ responses: { saveAt: 99 } });
  expect(await box.json(['score', windows])).toMatchObject({ verdict: 'ask' });
});

test('score names what is wrong with its input', async () => {
  const box = sandbox();
  const utf16 = box.write('wide.md', Buffer.from('\ufeff# Title', 'utf16le'));
  expect((await box.run(['score', utf16])).stderr).toContain('is not UTF-8');
  expect((await box.run(['score', '.'])).stderr).toContain('is a folder');
  expect(await box.run(['score'], { input: 'a'.repeat(9 * 2 ** 20) })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('larger than 8 MiB'),
  });
});

test('nothing is captured between pause and resume', async () => {
  const box = sandbox();
  const say = (prompt) => box.hook({ hook_event_name: 'UserPromptSubmit', session_id: 'one', cwd: box.home, prompt });
  await box.must(['pause']);
  expect(await box.must(['pause'])).toContain('already paused');
  expect(await box.must([])).toContain('Capture is paused');
  await say('Off the record');
  await box.must(['resume']);
  await say('On the record');
  expect(ofKind(await box.records(), 'prompt').map(({ text }) => text)).toEqual(['On the record']);
});
