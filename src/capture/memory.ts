import type { Environment } from '../memory/environment.ts';
import type { Settings } from '../memory/settings.ts';
import type { Store } from '../store/store.ts';

/** What a use case works with. */
export interface Memory {
  store: Store;
  settings: Settings;
  environment: Environment;
  /** Set in a hook, which leaves slow work to a later command. It holds the projects worked out so far, by folder. */
  hurried?: Map<string, string>;
}
