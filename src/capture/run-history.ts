import type { Step } from '../memory/steps.ts';
import { compareText } from '../memory/text.ts';
import { callsBetween, runsFrom } from '../store/steps.ts';
import type { Store } from '../store/store.ts';

const CALLS_CONSIDERED = 80;

/**
 * A project's steps as failures need them, read once however many failures one passing run may end. Ask about the
 * oldest failure first: what was read for it serves the later ones.
 */
export class RunHistory {
  readonly #store: Store;
  readonly #project: string;
  readonly #until: string;
  readonly #runs = new Map<string, { read: Step[]; rest: Iterator<Step> }>();
  readonly #calls = new Map<string, Step[]>();

  constructor(store: Store, project: string, until: string) {
    this.#until = until;
    this.#store = store;
    this.#project = project;
  }

  /** The runs of these families strictly between two moments, in order. */
  *runsBetween(families: string[], from: string, to: string): Generator<Step> {
    const key = families.join(' ');
    let runs = this.#runs.get(key);
    if (!runs || (runs.read.at(-1)?.moment ?? '') <= from) {
      runs = { read: [], rest: runsFrom(this.#store, this.#project, families, from, this.#until) };
      this.#runs.set(key, runs);
    }
    for (let index = 0; ; index++) {
      const step: Step | undefined = runs.read[index] ?? runs.rest.next().value;
      if (!step) return;
      runs.read[index] = step;
      if (step.moment >= to) return;
      if (step.moment > from) yield step;
    }
  }

  /** The last calls of these sessions strictly between two moments, oldest first. */
  callsBetween(sessionIds: string[], from: string, to: string): Step[] {
    return [...new Set(sessionIds)]
      .flatMap((sessionId) => {
        const key = `${sessionId} ${to}`;
        const calls = this.#calls.get(key) ?? callsBetween(this.#store, sessionId, from, to, CALLS_CONSIDERED);
        this.#calls.set(key, calls);
        return calls.filter(({ moment }) => moment > from);
      })
      .sort((a, b) => compareText(a.moment, b.moment) || compareText(a.subject, b.subject))
      .slice(-CALLS_CONSIDERED);
  }
}
