import { join, resolve } from 'node:path';
import type { Environment } from '../../memory/environment.ts';
import { hooksOf } from '../hook-payload.ts';
import type { Host } from '../host.ts';
import { field } from '../shape.ts';
import { CODEX_EVENTS } from './hooks.ts';
import { CodexTranscript } from './transcript.ts';

const ROW_TYPES: readonly unknown[] = ['session_meta', 'response_item', 'event_msg', 'turn_context'];

export function codexFolder({ variables, userHome }: Environment): string {
  return resolve(variables.CODEX_HOME || join(userHome, '.codex'));
}

export const codex: Host = {
  name: 'codex',
  ...hooksOf({ host: 'codex', events: CODEX_EVENTS }),
  recognises: (row) => ROW_TYPES.includes(field(row, 'type')) && field(row, 'payload') !== undefined,
  openTranscript: (path, state) => new CodexTranscript(path, state),
  historyFolder: (environment) => join(codexFolder(environment), 'sessions'),
};
