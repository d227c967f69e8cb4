import { setPaused } from '../../store/pauses.ts';
import type { CommandDefinition } from '../definition.ts';

export const command: CommandDefinition = {
  summary: 'Capture again after a pause',
  examples: { 'jotkeep resume': 'Open sessions are captured again from now on' },
  run({ environment, out }): void {
    const changed = setPaused(environment.home, false, new Date().toISOString());
    out.say(
      changed ? 'Capture is on again. What happened during the pause stays out of memory.' : 'Capture was not paused.',
    );
  },
};
