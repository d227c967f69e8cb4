import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from '../support/chromium.ts';
import { viewerFor } from '../support/library.ts';

let browser: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** The viewer in a new profile. The test fails if the page throws, breaks its policy or asks any other server. */
export async function openViewer(box, { viewer: viewerOptions = {}, ...options } = {}) {
  const viewer = await viewerFor(box, viewerOptions);
  const context = await browser.newContext({
    viewport: { width: 1360, height: 860 },
    locale: 'en-GB',
    timezoneId: 'UTC',
    permissions: ['clipboard-read', 'clipboard-write'],
    ...options,
  });
  const faults = [];
  context.on('weberror', (fault) => faults.push(fault.error().stack));
  context.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  context.on('console', (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  await context.route(
    (url) => url.origin !== viewer.origin,
    (route) => faults.push(`a request for ${route.request().url()}`) && route.abort(),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  await page.goto(viewer.address);
  await page.locator('main').waitFor();
  return { page, viewer, context };
}

export const eventually = (read) => expect.poll(read, { timeout: 20_000 });
export const textOf = (locator) => eventually(() => locator.innerText());
export const goTo = (page, name) => page.getByRole('navigation').getByRole('link', { name, exact: true }).click();
export const clipboardOf = (page) => eventually(() => page.evaluate(() => navigator.clipboard.readText()));
export const overflowOf = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('html, .pane, .rows, .overview')]
      .filter((element) => element.scrollWidth > element.clientWidth)
      .map((element) => element.className),
  );
