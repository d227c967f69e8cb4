import { appendFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeHistory } from './data/history.ts';
import { MadeUpSession } from './data/session.ts';
import { type Bench, millisecondsOf, timingOf } from './harness.ts';

const MB = 1_000_000;
/** Made-up sessions are about this large. */
const SESSION_BYTES = 400_000;

export function importing(bench: Bench): void {
  const { transcripts, scratch } = bench.options;
  const folder = transcripts ?? join(scratch, 'history');
  const bytes = transcripts ? bytesIn(transcripts) : madeUpHistory(folder, 50 * MB);
  const homes = Array.from({ length: 5 }, () => bench.emptyHome());
  const { median } = timingOf(homes.map((home) => millisecondsOf(() => home.jotkeep(['import', folder]))));
  const detail = `${(bytes / MB).toFixed(0)} MB in ${median.toFixed(0)} ms`;
  bench.report(`import, ${transcripts ? 'given' : 'made-up'} transcripts`, bytes / MB / (median / 1000), 'MB/s', {
    atLeast: 28,
    detail,
  });

  const [home] = homes;
  if (home) bench.againstEmptyNode(home, 'import again, nothing new', () => () => home.jotkeep(['import', folder]));
}

/** Time has to follow the new input alone, and memory not even that. */
export function growth(bench: Bench): void {
  const [small, large] = [100 * MB, 1000 * MB].map((size) => {
    const [home, folder] = [bench.emptyHome(), join(bench.options.scratch, `history-${size}`)];
    const bytes = madeUpHistory(folder, size);
    let megabytes = 0;
    const elapsed = millisecondsOf(() => {
      megabytes = home.peakMegabytes((env) => home.jotkeep(['import', folder], env));
    });
    for (const path of [folder, home.path]) rmSync(path, { recursive: true });
    bench.report(`import of ${(bytes / MB).toFixed(0)} MB: memory`, megabytes, 'MB', {
      atMost: 250,
      detail: `${(elapsed / 1000).toFixed(1)} s`,
    });
    return elapsed / bytes;
  });
  bench.report('import: time per byte at 1 GB', (large ?? 0) / (small ?? 1), '× at 100 MB');

  const home = bench.emptyHome();
  const sessions = [5, 2000].map((turns) => {
    const session = new MadeUpSession(turns, home.project, Date.now() - 86_400_000);
    const transcript = join(home.path, `${session.id}.jsonl`);
    for (let turn = 0; turn < turns; turn++) session.turn();
    appendFileSync(transcript, session.takeRows());
    home.jotkeep(['import', transcript]);
    return { session, transcript, samples: [] as number[] };
  });
  for (let run = 0; run < bench.options.runs; run++) {
    for (const { session, transcript, samples } of sessions) {
      const payload = { ...session.turn(), transcript_path: transcript };
      appendFileSync(transcript, session.takeRows());
      samples.push(millisecondsOf(() => home.hook(payload)));
    }
  }
  const [short = 1, long = 0] = sessions.map(({ samples }) => timingOf(samples).median);
  bench.report('Stop after 2,000 turns', long / short, '× after 5', {
    detail: `${long.toFixed(1)} ms against ${short.toFixed(1)} ms`,
  });
}

function madeUpHistory(folder: string, size: number): number {
  const total = Math.ceil(size / SESSION_BYTES);
  let bytes = 0;
  for (let from = 0; bytes < size; from++)
    bytes += writeHistory(folder, '/projects/shop', { from, to: from + 1, total }, false);
  return bytes;
}

function bytesIn(folder: string): number {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.jsonl?$/.test(name));
  return files.reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
}
