import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { storePath } from '../src/store/open.ts';
import { openDatabase } from '../src/store/sqlite.ts';
import { MadeUpSession } from './data/session.ts';
import { type Bench, millisecondsOf } from './harness.ts';

export function locked(bench: Bench): void {
  const home = bench.emptyHome();
  home.fill(1000);
  const session = new MadeUpSession(Date.now(), home.project, Date.now());
  const transcript = join(home.path, 'locked.jsonl');
  const stop = { ...session.turn('analysis'), transcript_path: transcript };
  appendFileSync(transcript, session.takeRows());
  const payloads = [
    session.payload('SessionStart', { source: 'startup' }),
    session.prompt(),
    session.edit(),
    session.failingTests(),
    stop,
  ];

  const holder = openDatabase(storePath(join(home.path, '.jotkeep')));
  holder.exec('BEGIN IMMEDIATE');
  const slowest = Math.max(...payloads.map((payload) => millisecondsOf(() => home.hook(payload))));
  holder.close();
  bench.report('slowest hook under a held write lock', slowest, 'ms', { atMost: 500 });
}
