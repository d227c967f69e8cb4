import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { Home } from './home.ts';

export interface Timing {
  median: number;
  p95: number;
}

export interface BenchOptions {
  /** The sizes of store to measure on. */
  sizes: number[];
  runs: number;
  /** Real transcripts to import, in place of made-up ones. */
  transcripts?: string;
  /** Removed when the run ends. */
  scratch: string;
  /** Where filled stores are built, and found again by a later run. */
  stores: string;
}

export type Suite = (bench: Bench) => void | Promise<void>;

export function timingOf(samples: number[]): Timing {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
  return { median: at(0.5), p95: at(0.95) };
}

export function millisecondsOf(work: () => unknown): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

export class Bench {
  readonly options: BenchOptions;

  constructor(options: BenchOptions) {
    this.options = options;
  }

  emptyHome(): Home {
    return new Home(mkdtempSync(join(this.options.scratch, 'home-')));
  }

  /** A home whose store holds about this many records. Suites share it. */
  homeWith(records: number): Home {
    const home = new Home(join(this.options.stores, `records-${records}`));
    home.fill(records);
    return home;
  }

  /**
   * Times whole processes, each run beside an empty Node process so that both meet the same load, and reports the
   * ratio. `prepare` is not timed, and returns what is. The first runs only warm the caches.
   */
  againstEmptyNode(
    home: Home,
    name: string,
    prepare: (run: number) => () => unknown,
    target?: { median?: number; p95?: number },
  ): void {
    const [ours, empty]: [number[], number[]] = [[], []];
    for (let run = 0; run < this.options.runs + 2; run++) {
      const work = prepare(run);
      empty.push(millisecondsOf(() => home.emptyNode()));
      ours.push(millisecondsOf(work));
    }
    const [timing, baseline] = [timingOf(ours.slice(2)), timingOf(empty.slice(2))];
    const detail = `${timing.median.toFixed(1)} ms against ${baseline.median.toFixed(1)} ms`;
    this.report(name, timing.median / baseline.median, '× empty Node', { atMost: target?.median, detail });
    if (target?.p95) this.report(`${name}, p95`, timing.p95 / baseline.median, '× empty Node', { atMost: target.p95 });
  }

  report(
    name: string,
    value: number,
    unit: string,
    notes: { atMost?: number; atLeast?: number; detail?: string } = {},
  ): void {
    const { atMost, atLeast, detail = '' } = notes;
    const missed = value > (atMost ?? value) || value < (atLeast ?? value);
    const limit = atMost === undefined ? (atLeast === undefined ? '' : `≥ ${atLeast}`) : `≤ ${atMost}`;
    const figure = value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
    const columns = [
      name.padEnd(58),
      figure.padStart(7),
      unit.padEnd(15),
      `${limit}${missed ? ' MISSED' : ''}`.padEnd(13),
      detail,
    ];
    console.log(`  ${columns.join(' ')}`.trimEnd());
  }
}
