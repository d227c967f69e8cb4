import type { Environment } from '../../memory/environment.ts';
import type { HostName } from '../../memory/records.ts';
import type { HostFiles } from '../definitions.ts';
import type { Draft } from '../files/draft.ts';

/** One host on this machine, and the draft that its files are changed in. */
export interface Site {
  environment: Environment;
  host: HostName;
  files: HostFiles;
  draft: Draft;
}

export interface Outcome {
  what: string;
  path: string;
  /** `theirs` is something of the user's that has our name, and is left alone. */
  action: 'added' | 'updated' | 'unchanged' | 'removed' | 'theirs';
}

/** One of the things that make up an installation. Both directions are safe to repeat. */
export interface Part {
  wire(site: Site): Outcome[];
  unwire(site: Site): Outcome[];
}
