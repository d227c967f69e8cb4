import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { counted } from '../src/memory/text.ts';
import type { Listing, Timeline } from '../src/viewer/shapes.ts';
import { type RunningViewer, startViewer } from '../tests/support/viewer.ts';
import { questionsAbout } from './data/history.ts';
import { MadeUpSession } from './data/session.ts';
import { type Bench, timingOf } from './harness.ts';
import { COMMAND, type Home } from './home.ts';

const TARGET_RECORDS = 100_000;
const PAGE_LOADS = 7;
const LONG_SESSION_RECORDS = 5000;

/** Something that each view shows only once it has all its data. */
const VIEWS: Record<string, { path: string; ready: string }> = {
  'first view': { path: '/', ready: '.chart' },
  answers: { path: '/answers', ready: '.pane h1' },
  failures: { path: '/failures', ready: '.pane h1' },
  sessions: { path: '/sessions', ready: '.entry' },
};

export async function viewer(bench: Bench): Promise<void> {
  // Loaded late: it is large, and would slow the start of every process that the other suites time.
  const { launchChromium } = await import('../tests/support/chromium.ts');
  const browser = await launchChromium();
  try {
    for (const size of bench.options.sizes) {
      await serving(bench.homeWith(size), async (running) => {
        await timeViews(bench, browser, running, size);
        await timeSearch(bench, running, size);
      });
    }
    await serving(homeWithLongSession(bench), (running) => timeLongSession(bench, browser, running));
  } finally {
    await browser.close();
  }
}

async function serving(home: Home, work: (running: RunningViewer) => Promise<void>): Promise<void> {
  const running = await startViewer(COMMAND, { cwd: home.project, env: home.env });
  try {
    await work(running);
  } finally {
    await running.stop();
  }
}

/** In a new profile, from the start of navigation to the frame after the one in which `ready` appears. */
async function load(browser: Browser, address: string, ready: string): Promise<{ page: Page; milliseconds: number }> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(`window.shown = new Promise((done) => {
    const look = () => requestAnimationFrame(document.querySelector('${ready}') ? () => done(performance.now()) : look);
    look();
  })`);
  await page.goto(address, { waitUntil: 'commit' });
  return { page, milliseconds: await page.evaluate<number>('window.shown') };
}

async function timeViews(bench: Bench, browser: Browser, { origin, key }: RunningViewer, size: number): Promise<void> {
  for (const [name, { path, ready }] of Object.entries(VIEWS)) {
    const [ours, bare]: [number[], number[]] = [[], []];
    for (let run = 0; run < PAGE_LOADS; run++) {
      for (const [samples, address, selector] of [
        [bare, `${origin}/icon.svg`, 'svg'],
        [ours, `${origin}${path}#key=${key}`, ready],
      ] as const) {
        const { page, milliseconds } = await load(browser, address, selector);
        samples.push(milliseconds);
        await page.close();
      }
    }
    const { median } = timingOf(ours);
    bench.report(`viewer, ${name}, ${counted(size, 'record')}`, median, 'ms', {
      atMost: path === '/' && size <= TARGET_RECORDS ? 500 : undefined,
      detail: `${(median / timingOf(bare).median).toFixed(1)} × a bare page`,
    });
  }
}

/** Each question is asked as it is typed, at every fifth character. */
async function timeSearch(bench: Bench, running: RunningViewer, size: number): Promise<void> {
  const { initial } = (await (await running.ask('library')).json()) as { initial: string };
  const samples: number[] = [];
  for (const question of questionsAbout(size, bench.options.runs)) {
    for (let typed = 2; typed <= question.length; typed += 5) {
      const query = new URLSearchParams({ project: initial, limit: '40', q: question.slice(0, typed) });
      const started = performance.now();
      const response = await running.ask(`search?${query}`);
      await response.json();
      samples.push(performance.now() - started);
      if (!response.ok) throw new Error(`the search ${query} was refused`);
    }
  }
  const { median, p95 } = timingOf(samples);
  bench.report(`viewer, search as you type, p95, ${counted(size, 'record')}`, p95, 'ms', {
    atMost: size <= TARGET_RECORDS ? 100 : undefined,
    detail: `median ${median.toFixed(1)} ms`,
  });
}

function homeWithLongSession(bench: Bench): Home {
  const home = bench.emptyHome();
  const session = new MadeUpSession(1, home.project, Date.parse('2026-01-01'), true);
  while (session.records < LONG_SESSION_RECORDS) session.turn();
  const transcript = join(home.path, `${session.id}.jsonl`);
  writeFileSync(transcript, session.takeRows());
  home.jotkeep(['import', transcript]);
  return home;
}

async function timeLongSession(bench: Bench, browser: Browser, running: RunningViewer): Promise<void> {
  const [session] = ((await (await running.ask('lists/sessions/all')).json()) as Listing).cards;
  const { entries } = (await (await running.ask(`records/${session?.id}/timeline`)).json()) as Timeline;
  const name = `viewer, a session of ${counted(entries.length, 'entry', 'entries')}`;
  const { page, milliseconds } = await load(
    browser,
    `${running.origin}/sessions/${session?.id}#key=${running.key}`,
    '.entry',
  );
  bench.report(`${name}, shown`, milliseconds, 'ms');
  const frames = await page.evaluate<number[]>(`(async () => {
    const frames = [];
    for (let before = performance.now(); frames.length < 300; before = performance.now()) {
      document.querySelector('.pane').scrollBy(0, 120);
      await new Promise(requestAnimationFrame);
      frames.push(performance.now() - before);
    }
    return frames;
  })()`);
  const { median, p95 } = timingOf(frames);
  bench.report(`${name}, scrolling, p95`, p95, 'ms a frame', { detail: `median ${median.toFixed(1)} ms` });
}
