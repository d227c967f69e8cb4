import { setPaused } from '../../store/pauses.ts';
import type { CommandDefinition } from '../definition.ts';

export const command: CommandDefinition = {
  summary: 'Stop capturing, in every project, until you resume',
  details: 'What happens during a pause is never stored, not by a later import either.',
  examples: { 'jotkeep pause': 'Before work that should leave no trace in memory' },
  run({ environment, out }): void {
    const changed = setPaused(environment.home, true, new Date().toISOString());
    out.say(`Capture is ${changed ? '' : 'already '}paused. \`jotkeep resume\` turns it on again.`);
  },
};
