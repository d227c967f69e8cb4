import { statSync } from 'node:fs';
import type { Memory } from '../capture/memory.ts';
import { openMemory, storeWhatWaits } from '../capture/open.ts';
import type { Environment } from '../memory/environment.ts';
import { readSettings } from '../memory/settings-file.ts';
import { explainStoreFault } from '../store/open.ts';

/** A model is waiting, so a store that another process has locked is reported sooner than a command would. */
const PATIENCE_MS = 3000;
const IDLE_MS = 10_000;

/**
 * Memory that is open only while it is being used. A fault in the store thus never stops the server from starting,
 * which a host would punish for the whole session, and a store that was repaired or replaced is the next one opened.
 */
export class LazyMemory {
  readonly #environment: Environment;
  #memory: Memory | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  use<Result>(work: (memory: Memory) => Result): Result {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#close(), IDLE_MS).unref();
    try {
      return work(this.#current());
    } catch (error) {
      this.#close();
      throw explainStoreFault(error, this.#environment.home) ?? error;
    }
  }

  #current(): Memory {
    const store = this.#memory?.store;
    if (store && statSync(store.path, { throwIfNoEntry: false })?.ino === store.inode) {
      this.#memory = { store, environment: this.#environment, settings: readSettings(this.#environment.home) };
      storeWhatWaits(this.#memory);
    } else {
      this.#close();
      this.#memory = openMemory(this.#environment, { patienceMs: PATIENCE_MS });
    }
    return this.#memory;
  }

  #close(): void {
    this.#memory?.store.close();
    this.#memory = undefined;
  }
}
