import type { Place } from '../place.ts';
import type { Scene } from './scene.ts';
import type { Verdict } from './verdict.ts';

/** Everything that is known of one shell call. */
export interface Line extends Omit<Scene, 'checks'>, Verdict {
  /** As it is stored. */
  text: string;
  place: Place;
}
