import { join } from 'node:path';
import { claudeFolder } from '../../memory/environment.ts';
import { hooksOf } from '../hook-payload.ts';
import type { Host } from '../host.ts';
import { field } from '../shape.ts';
import { CLAUDE_EVENTS } from './hooks.ts';
import { ClaudeTranscript } from './transcript.ts';

export const claude: Host = {
  name: 'claude',
  ...hooksOf({ host: 'claude', events: CLAUDE_EVENTS, projectVariable: 'CLAUDE_PROJECT_DIR' }),
  recognises(row): boolean {
    const type = field(row, 'type');
    if (type === 'user' || type === 'assistant') return field(field(row, 'message'), 'content') !== undefined;
    // Bookkeeping, with which most files begin.
    if (type === 'summary' || type === 'file-history-snapshot') return true;
    return typeof type === 'string' && typeof field(row, 'sessionId') === 'string';
  },
  openTranscript: (path, state) => new ClaudeTranscript(path, state),
  historyFolder: (environment) => join(claudeFolder(environment), 'projects'),
};
