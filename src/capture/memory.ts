import type { Environment } from '../memory/environment.ts';
import type { Settings } from '../memory/settings.ts';
import type { Store } from '../store/store.ts';

/** What a use case works with. */
export interface Memory {
  store: Store;
  settings: Settings;
  environment: Environment;
  /** How long git may take to name a project. A hook cannot wait for a huge repository; a command can. */
  gitTimeoutMs?: number;
}
