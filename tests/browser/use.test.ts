import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { filledSandbox, SHORT_ANSWER } from '../support/library.ts';
import { clipboardOf, eventually, goTo, openViewer, overflowOf, textOf } from './page.ts';

const VIEWS = ['Overview', 'Search', 'Answers', 'Sessions', 'Failures', 'Decisions'];

test('a link holds no key, and works after a reload and in a new tab, but not in another profile', async () => {
  const { page, context, viewer } = await openViewer(await filledSandbox());
  expect(page.url()).toBe(`${viewer.origin}/`);
  await goTo(page, 'Answers');
  await page.locator('.row').click();
  const title = await page.locator('h1').innerText();
  await page.reload();
  await textOf(page.locator('h1')).toBe(title);
  await page.getByRole('button', { name: 'Copy link' }).click();
  await clipboardOf(page).toMatch(/\/answers\/\w{13}\?project=[\w%]+$/);
  const link = await page.evaluate(() => navigator.clipboard.readText());

  const tab = await context.newPage();
  await tab.goto(link);
  await textOf(tab.locator('h1')).toBe(title);
  expect(await context.cookies()).toEqual([]);

  const stranger = await context.browser().newPage();
  await stranger.goto(link);
  await textOf(stranger.getByRole('alert')).toContain('no key');
  await stranger.goto(`${link}#key=${viewer.key}`);
  await textOf(stranger.locator('h1')).toBe(title);
  await stranger.close();

  await viewer.stop();
  await goTo(tab, 'Failures');
  await textOf(tab.getByRole('alert').first()).toContain('The viewer has stopped');
});

test('`jotkeep ui ID` opens that record', async () => {
  const box = await filledSandbox();
  const { id } = (await box.records()).find(({ text }) => text === SHORT_ANSWER);
  const { page } = await openViewer(box, { viewer: { cwd: box.blog, args: [id.slice(0, 7), '--no-open'] } });
  await textOf(page.locator('.markdown')).toBe(SHORT_ANSWER);
});

test('the file that the browser is started on leads into the viewer', async () => {
  const box = await filledSandbox();
  // With no PATH there is no program to open it, so the test does.
  const { viewer, context } = await openViewer(box, { viewer: { args: [], env: { PATH: '' } } });
  const page = await context.browser().newPage();
  await page.goto(pathToFileURL(join(box.data, `viewer-${new URL(viewer.origin).port}.html`)).href);
  await textOf(page.locator('h1')).toBe('shop');
  await eventually(() => String(viewer.child.stderr.read())).toContain('No browser could be started');
  await page.close();
});

test('the keyboard alone is enough', async () => {
  const { page } = await openViewer(await filledSandbox());
  const type = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = () => eventually(() => page.evaluate(() => document.activeElement.className));
  await type('?');
  await textOf(page.getByRole('dialog')).toContain('Next record');
  await type('Escape');
  await eventually(() => page.getByRole('dialog').count()).toBe(0);
  await type('g', 'f');
  await page.getByRole('region', { name: 'The fix' }).waitFor();

  await type('/');
  await page.keyboard.type('gazebo');
  await eventually(() => page.locator('.row').count()).toBe(2);
  const ids = await page.locator('.row').evaluateAll((rows) => rows.map((row) => row.pathname.split('/')[2]));
  await type('ArrowDown', 'j');
  await textOf(page.locator('.id')).toBe(ids[1]);
  await type('k', 'Enter');
  await textOf(page.locator('.id')).toBe(ids[0]);
  await focused().toBe('pane');
  await type('c');
  await clipboardOf(page).toContain('gazebo');
  await type('x');
  await page.getByRole('dialog', { name: /^Forget this/ }).waitFor();
  await type('Escape');
  await eventually(() => page.getByRole('dialog').count()).toBe(0);
  await type('Escape');
  await focused().toBe('row');
});

test('it is dark when the system is, until told otherwise', async () => {
  const { page } = await openViewer(await filledSandbox(), { colorScheme: 'dark' });
  const brightness = () => page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)));
  expect(await brightness()).toBeLessThan(50);
  await page.getByRole('button', { name: 'Light or dark' }).click();
  await page.reload();
  await eventually(brightness).toBe(255);
});

test('on a phone, the list and the record take turns, all fits, and every control has a name', async () => {
  const box = await filledSandbox();
  // An answer that has lost its file has the most buttons.
  rmSync(join(box.shop, 'responses'), { recursive: true });
  const { page } = await openViewer(box, { viewport: { width: 360, height: 720 } });
  const check = async () => {
    expect(await overflowOf(page)).toEqual([]);
    expect(await page.locator('body').ariaSnapshot()).not.toMatch(
      /- (button|link|textbox|searchbox|combobox|img)(:|$)/m,
    );
  };
  await page.locator('.chart').waitFor();
  await check();
  for (const view of VIEWS.slice(1)) {
    await goTo(page, view);
    await page.locator('.rows .row').first().waitFor();
    expect(await page.locator('.pane').isVisible()).toBe(false);
    await check();
    await page.locator('.row').first().click();
    await page.locator(view === 'Sessions' ? '.timeline' : 'h1').waitFor();
    expect(await page.locator('.list').isVisible()).toBe(false);
    await check();
    await page.getByRole('link', { name: 'Back to the list' }).click();
    await page.locator('.list').waitFor();
  }
});
