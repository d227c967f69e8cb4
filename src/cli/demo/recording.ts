/** Stands in for Claude Code: writes a session's transcript, and makes the payload that each step would send a hook. */

import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Environment } from '../../memory/environment.ts';
import { DAY_MS } from '../../memory/time.ts';
import type { Beat, Call, Scene } from './beats.ts';

const STEP_MS = 25_000;

export class Recording {
  readonly id: string = randomUUID();
  readonly transcript: string;
  readonly #project: string;
  #clock: number;
  #lastRow: string | null = null;

  constructor({ daysAgo, beats }: Scene, { userHome, cwd }: Environment) {
    this.transcript = join(userHome, '.claude', 'projects', 'demo', `${this.id}.jsonl`);
    this.#project = cwd;
    this.#clock = Date.now() - daysAgo * DAY_MS - beats.length * STEP_MS;
    mkdirSync(dirname(this.transcript), { recursive: true });
  }

  payload(event: string, fields: object): object {
    return {
      hook_event_name: event,
      session_id: this.id,
      transcript_path: this.transcript,
      cwd: this.#project,
      ...fields,
    };
  }

  /** Null for a step that fires no hook. */
  record(beat: Beat): object | null {
    this.#clock += STEP_MS;
    if (beat.type === 'call') return this.#recordCall(beat);
    const { type, text } = beat;
    if (type === 'prompt') {
      this.#row('user', { content: text });
      return this.payload('UserPromptSubmit', { prompt: text });
    }
    this.#row('assistant', {
      content: [{ type: 'text', text }],
      stop_reason: type === 'answer' ? 'end_turn' : 'tool_use',
    });
    return type === 'answer' ? this.payload('Stop', { last_assistant_message: text }) : null;
  }

  #recordCall({ tool, input, result, error }: Call): object {
    const id = `toolu_${randomUUID()}`;
    const outcome = { type: 'tool_result', tool_use_id: id, content: error ?? '', is_error: error !== undefined };
    this.#row('assistant', { content: [{ type: 'tool_use', id, name: tool, input }], stop_reason: 'tool_use' });
    this.#row('user', { content: [outcome] }, { toolUseResult: result });
    if (typeof input.file_path === 'string') this.#touch(join(this.#project, input.file_path), input.content ?? '');
    const call = { tool_name: tool, tool_input: input, tool_use_id: id };
    return error === undefined
      ? this.payload('PostToolUse', { ...call, tool_response: result })
      : this.payload('PostToolUseFailure', { ...call, error });
  }

  /** Recall marks a memory whose files have gone or changed since, so they have to be there, and as old as the story. */
  #touch(path: string, content: unknown): void {
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, String(content));
    utimesSync(path, new Date(this.#clock), new Date(this.#clock));
  }

  #row(role: 'user' | 'assistant', message: object, more: object = {}): void {
    const uuid = randomUUID();
    const place = { sessionId: this.id, cwd: this.#project, gitBranch: 'main', isSidechain: false };
    const timestamp = new Date(this.#clock).toISOString();
    const row = {
      type: role,
      uuid,
      parentUuid: this.#lastRow,
      ...place,
      timestamp,
      message: { role, ...message },
      ...more,
    };
    appendFileSync(this.transcript, `${JSON.stringify(row)}\n`);
    this.#lastRow = uuid;
  }
}
