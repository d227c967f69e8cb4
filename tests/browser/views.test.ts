import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ANSWER, filledSandbox, QUESTION, SHORT_ANSWER } from '../support/library.ts';
import { sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcript.ts';
import { clipboardOf, eventually, goTo, openViewer, textOf } from './page.ts';

test('the overview charts a project, and tells what was recalled', async () => {
  const box = await filledSandbox();
  await box.hook(claudeSession({ cwd: box.shop }).hook('SessionStart', { source: 'startup' }).payloads[0]);
  const { page } = await openViewer(box);
  await textOf(page.locator('h1')).toBe('shop');
  await page.getByRole('img', { name: /2 edits, 3 checks, 3 prompts, 1 saved answer$/ }).waitFor();
  await page.locator('.chart .column').last().hover();
  await textOf(page.locator('.legend')).toMatch(/0 edits\s+0 checks\s+1 prompt/);
  await textOf(page.getByRole('region', { name: 'Recurring failures' })).toContain('2 times');

  const told = page.getByRole('region', { name: 'What the assistant was told' });
  await textOf(told).toMatch(/at the start of a session[\s\S]*\d+ characters/);
  await told.locator('summary').click();
  await textOf(told).toContain('integer cents');

  await page.getByLabel('Project').selectOption({ label: 'blog' });
  await textOf(page.locator('h1')).toBe('blog');
  await goTo(page, 'Sessions');
  await eventually(() => page.locator('.row-title').allInnerTexts()).toEqual(['Rename the marmalade post']);
});

test('an answer is rendered with its prompt, explained and copied, and a skipped one is saved', async () => {
  const box = await filledSandbox();
  const { page } = await openViewer(box);
  await goTo(page, 'Answers');
  await textOf(page.locator('.asked blockquote')).toBe(QUESTION);
  await page.getByRole('heading', { name: 'The trade-off' }).waitFor();
  await page.getByRole('cell', { name: 'Whole cents' }).waitFor();
  await textOf(page.locator('.code .hljs-keyword')).toBe('const');
  await page.getByText(/Why it scored \d+/).click();
  await textOf(page.locator('.score')).toMatch(/\+4\s+Code blocks\s+1 fenced code block/i);
  await page.getByRole('button', { name: 'Copy', exact: true }).click();
  await clipboardOf(page).toBe(ANSWER);
  await page.getByRole('button', { name: 'Copy code' }).click();
  await clipboardOf(page).toBe('const total = lines.reduce((sum, line) => sum + line.cents, 0);');

  await page.getByRole('link', { name: 'Skipped' }).click();
  await page.locator('.row', { hasText: 'gazebo' }).click();
  await textOf(page.locator('.markdown')).toBe(SHORT_ANSWER);
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await textOf(page.getByRole('status')).toContain('Saved → ');
  await textOf(page.locator('.toolbar .label')).toMatch(/saved answer/i);
  expect(readdirSync(join(box.shop, 'responses')).filter((name) => name.includes('gazebo'))).toHaveLength(1);
});

test('search answers while a word is being typed, and takes filters', async () => {
  const { page } = await openViewer(await filledSandbox());
  await goTo(page, 'Search');
  await page.getByRole('searchbox').pressSequentially('gaze');
  await eventually(() => page.locator('.rows mark').allInnerTexts()).toEqual(['gazebo', 'gazebo']);
  await page.getByLabel('Type').selectOption('prompt');
  await eventually(() => page.locator('.row-title').allInnerTexts()).toEqual(['Does the gazebo ship soon?']);
  await page.reload();
  await eventually(() => page.locator('.row').count()).toBe(1);
  expect(await page.getByRole('searchbox').inputValue()).toBe('gaze');
  await page.getByLabel('Branch').fill('release');
  await page.keyboard.press('Enter');
  await textOf(page.locator('.rows')).toMatch(/Nothing found[\s\S]*clear a filter/);
  await page.getByLabel('Since').fill('whenever');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('alert')).toContain('is not a date');
  await goTo(page, 'Search');
  await eventually(() => page.getByLabel('Since').inputValue()).toBe('');
});

test('a session is a timeline of prompts, edits, checks, decisions and the plan', async () => {
  const { page } = await openViewer(await filledSandbox());
  await goTo(page, 'Sessions');
  await textOf(page.locator('.summary')).toMatch(/2 of 3 done[\s\S]*1 file[\s\S]*1 passed, 2 failed/);
  await textOf(page.locator('.timeline')).toMatch(
    /cent short[\s\S]*0 of 3 done[\s\S]*2 reads[\s\S]*expected 1099[\s\S]*Again: [\s\S]*sumOfCents[\s\S]*2 of 3 done[\s\S]*decision/,
  );
  await page.getByRole('button', { name: /^Edits/ }).click();
  await eventually(() => page.locator('.entry').count()).toBe(2);
  await textOf(page.locator('.diff del').first()).toBe('const total = Math.floor(sum);');
  await textOf(page.locator('.diff ins mark').first()).toBe('ceil');
  await page.locator('.entry-head a').last().click();
  await textOf(page.locator('.diff ins')).toBe('const total = sumOfCents(lines);');
  await page.getByRole('link', { name: 'See in session' }).click();
  await textOf(page.locator('.entry[aria-current]')).toContain('sumOfCents');
});

test('a long session builds only what is near, and a link reaches its depths', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.home });
  for (let turn = 0; turn < 1000; turn++) session.prompt(`Tend plot number${turn}`).stop(`Plot ${turn} is tended.`);
  await box.must(['import', session.write(box.home)]);
  const { page } = await openViewer(box);
  await goTo(page, 'Search');
  await page.getByRole('searchbox').fill('number777');
  await textOf(page.locator('h1')).toBe('Tend plot number777');
  await page.getByRole('link', { name: 'See in session' }).click();
  const target = page.locator('.entry[aria-current]');
  await textOf(target).toContain('number777');
  await eventually(async () => Math.abs((await target.boundingBox()).y - 200) < 200).toBe(true);
  expect(await page.locator('.entry').count()).toBeLessThan(200);
  await page.locator('.pane').evaluate((pane) => pane.scrollTo(0, pane.scrollHeight));
  await page.getByText('Plot 999 is tended.').waitFor();

  await goTo(page, 'Answers');
  await page.getByRole('link', { name: 'Skipped' }).click();
  await page.getByRole('button', { name: 'Show more' }).click();
  await eventually(() => page.locator('.row').count()).toBe(80);
});

test('a failure shows the error, how often, what was tried and the fix; a decision its source', async () => {
  const { page } = await openViewer(await filledSandbox());
  const part = (name) => page.getByRole('region', { name });
  await goTo(page, 'Failures');
  await textOf(part('The error')).toContain('expected 1099 to be 1100');
  await textOf(part('How often')).toContain('2 times');
  await textOf(part('What was tried').locator('ins')).toBe('const total = Math.ceil(sum);');
  await textOf(part('The fix').locator('ins').last()).toBe('const total = sumOfCents(lines);');

  await goTo(page, 'Decisions');
  await textOf(page.locator('h1')).toContain('integer cents');
  await part('Found in').getByRole('link').click();
  await textOf(page.locator('.asked blockquote')).toBe('How should we store prices?');
});

test('forgetting asks first, and says what will go', async () => {
  const box = await filledSandbox();
  const { page } = await openViewer(box);
  const isKept = async () => (await box.records()).some(({ text }) => text === ANSWER);
  await goTo(page, 'Answers');
  await page.getByRole('button', { name: 'Forget' }).click();
  await textOf(page.getByRole('dialog')).toMatch(/1 response[\s\S]*RESPONSE_2026/);
  await page.keyboard.press('Enter');
  await eventually(() => page.getByRole('dialog').count()).toBe(0);
  expect(await isKept()).toBe(true);

  await page.getByRole('button', { name: 'Forget' }).click();
  await page.getByRole('button', { name: 'Forget for good' }).click();
  await textOf(page.locator('main')).toContain('No saved answers yet');
  expect(await isKept()).toBe(false);
});

test('every view of an empty store says what to do', async () => {
  const { page } = await openViewer(sandbox());
  const advice = {
    Overview: 'jotkeep install',
    Search: 'jotkeep import',
    Answers: '/dump',
    Sessions: 'jotkeep import',
    Failures: 'When a command or a check fails',
    Decisions: 'Approve a plan',
  };
  for (const [view, words] of Object.entries(advice)) {
    await goTo(page, view);
    await textOf(page.locator('.empty')).toContain(words);
  }
});
