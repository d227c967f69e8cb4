import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../src/memory/text.ts';
import { needsSqliteAddon } from '../src/store/sqlite.ts';
import { questionsAbout } from './data/history.ts';
import { MadeUpSession, type Payload } from './data/session.ts';
import type { Bench } from './harness.ts';
import type { Home } from './home.ts';

/** Loading SQLite as an add-on is allowed this much more of an empty process's time. */
const ADDON_ALLOWANCE: number = needsSqliteAddon() ? 0.3 : 0;

export function hooks(bench: Bench): void {
  for (const size of bench.options.sizes) hooksOn(bench, bench.homeWith(size), size);
}

function hooksOn(bench: Bench, home: Home, size: number): void {
  let seed = Date.now();
  const newSession = (): MadeUpSession => new MadeUpSession(seed++, home.project, null);
  const time = (
    name: string,
    payload: (run: number) => Payload,
    median?: number,
    p95?: number,
    says?: string,
  ): void => {
    const allowed = (ratio?: number): number | undefined => ratio && Number((ratio + ADDON_ALLOWANCE).toFixed(1));
    const prepare = (run: number): (() => void) => {
      const made = payload(run);
      return () => {
        const { stdout } = home.hook(made);
        if (says && !stdout.includes(says)) throw new Error(`${name}: expected "${says}" in: ${stdout}`);
      };
    };
    bench.againstEmptyNode(home, `${name}, ${counted(size, 'record')}`, prepare, {
      median: allowed(median),
      p95: allowed(p95),
    });
  };

  const session = newSession();
  home.hook(session.prompt());
  time('tool hook: Read', () => session.read(), 1.6);
  time('tool hook: Edit', () => session.edit(), 1.6);
  time('tool hook: passing tests', () => session.passingTests(), 1.6);
  time('tool hook: failing tests', () => session.failingTests(), 1.6);
  const megabytes = home.peakMegabytes((env) => home.hook(session.passingTests(), env));
  bench.report(`tool hook: memory, ${counted(size, 'record')}`, megabytes, 'MB', { atMost: 70 });

  const stopAfter = (turn: (answering: MadeUpSession) => Payload): (() => Payload) => {
    const answering = newSession();
    const transcript = join(home.path, `${answering.id}.jsonl`);
    // As in a real session, the turn's other hooks have run by then.
    answering.onPayload = (payload) => payload.hook_event_name === 'Stop' || home.hook(payload);
    return () => {
      const payload = turn(answering);
      appendFileSync(transcript, answering.takeRows());
      return { ...payload, transcript_path: transcript };
    };
  };
  time(
    'Stop that saves',
    stopAfter((answering) => answering.explanation()),
    2.2,
    undefined,
    'Saved',
  );
  time(
    'Stop that saves, after 6 tool calls',
    stopAfter((answering) => answering.turn('analysis')),
    2.2,
    undefined,
    'Saved',
  );

  const questions = questionsAbout(size, bench.options.runs + 2);
  const [median, p95] = size <= 100_000 ? [1.8, 2] : [];
  time('prompt hook', (run) => newSession().prompt(questions[run]), median, p95);
  time(
    'session start',
    () => newSession().payload('SessionStart', { source: 'startup' }),
    median,
    undefined,
    'jotkeep-memory',
  );
}
