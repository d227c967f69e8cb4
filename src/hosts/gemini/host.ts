import { join, resolve } from 'node:path';
import type { Environment } from '../../memory/environment.ts';
import { hooksOf } from '../hook-payload.ts';
import type { Host } from '../host.ts';
import { textField } from '../shape.ts';
import { GEMINI_EVENTS } from './hooks.ts';
import { GeminiTranscript } from './transcript.ts';

export function geminiFolder({ variables, userHome }: Environment): string {
  return resolve(variables.GEMINI_CLI_HOME || userHome, '.gemini');
}

export const gemini: Host = {
  name: 'gemini',
  briefsAtFirstPrompt: true,
  ...hooksOf({ host: 'gemini', events: GEMINI_EVENTS, projectVariable: 'GEMINI_PROJECT_DIR' }),
  recognises: (row) => textField(row, 'sessionId') !== undefined && textField(row, 'projectHash') !== undefined,
  openTranscript: (path, state) => new GeminiTranscript(path, state),
  historyFolder: (environment) => join(geminiFolder(environment), 'tmp'),
};
