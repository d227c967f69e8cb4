import { Prose } from './prose.ts';

export interface Payload {
  hook_event_name: string;
  [field: string]: unknown;
}

type Outcome = { result: object; text: string } | { error: string };

/** A made-up Claude Code session, as transcript rows and as the hook payloads that go with them. */
export class MadeUpSession {
  readonly id: string;
  readonly prose: Prose;
  /** About how many records its rows will make. */
  records = 1;
  readonly #cwd: string;
  /** Leaves out the bulk that makes no record, such as file contents, so that a large store builds sooner. */
  readonly #lean: boolean;
  #rows: string[] = [];
  /** Told of each payload as it is made. */
  onPayload?: (payload: Payload) => void;
  /** Null for a session that runs now, whose rows must agree with its hooks' stamps. */
  #clock: number | null;
  #serial = 0;

  constructor(seed: number, cwd: string, startMs: number | null, lean = false) {
    this.id = `00000000-0000-4000-8000-${String(seed).padStart(12, '0')}`;
    this.prose = new Prose(Math.imul(seed, 2_654_435_761));
    this.#cwd = cwd;
    this.#clock = startMs;
    this.#lean = lean;
  }

  /** The JSON Lines made since the last time. */
  takeRows(): string {
    return this.#rows.splice(0).join('');
  }

  /** A prompt, some exploring, a change, tests that fail one time in four, and an answer. Returns the Stop payload. */
  turn(answer: 'analysis' | 'any' = 'any'): Payload {
    const { prose } = this;
    this.prompt();
    this.#say(prose.sentence());
    for (let count = prose.between(1, 4); count > 0; count--) this.read();
    this.search();
    this.edit();
    if (prose.random() < 0.25) {
      this.failingTests();
      this.#say(prose.paragraph());
      this.edit();
    }
    this.passingTests();
    return this.#stop(answer === 'analysis' || prose.random() < 0.3 ? prose.analysis() : prose.paragraph());
  }

  /** A question that is answered with no tool call. Returns the Stop payload. */
  explanation(): Payload {
    this.prompt();
    return this.#stop(this.prose.analysis());
  }

  payload(event: string, fields: object): Payload {
    const payload = { session_id: this.id, cwd: this.#cwd, hook_event_name: event, ...fields };
    this.onPayload?.(payload);
    return payload;
  }

  prompt(text: string = this.prose.question()): Payload {
    this.#row('user', text);
    return this.payload('UserPromptSubmit', { prompt: text });
  }

  read(): Payload {
    const filePath = `${this.#cwd}/${this.prose.path()}`;
    const content = this.#lean ? '' : this.prose.code(20, 100);
    return this.#call(
      'Read',
      { file_path: filePath },
      { result: { type: 'text', file: { filePath, content } }, text: content },
    );
  }

  search(): Payload {
    const { prose } = this;
    const stdout = prose.several(2, 8, () => `${prose.path()}:${prose.between(1, 400)}:${prose.code(1, 1)}`, '\n');
    return this.#shell(`grep -rn ${prose.identifier()} src | head -20`, stdout);
  }

  edit(): Payload {
    const { prose } = this;
    const [filePath, before, after] = [`${this.#cwd}/${prose.path()}`, prose.code(1, 4), prose.code(2, 8)];
    const lines = [...before.split('\n').map((line) => `-${line}`), ...after.split('\n').map((line) => `+${line}`)];
    const result = { filePath, originalFile: this.#lean ? '' : prose.code(20, 100), structuredPatch: [{ lines }] };
    return this.#call(
      'Edit',
      { file_path: filePath, old_string: before, new_string: after },
      { result, text: 'Updated.' },
    );
  }

  passingTests(): Payload {
    const count = this.prose.between(20, 300);
    return this.#shell(
      'npm test 2>&1 | tail -20',
      ` Test Files  12 passed (12)\n      Tests  ${count} passed (${count})\n`,
    );
  }

  failingTests(name: string = this.prose.words(4, 7)): Payload {
    const error = `Exit code 1\n FAIL  tests/cart.test.ts > ${name}\nAssertionError: expected 3 to be 4 // Object.is equality
 ❯ tests/cart.test.ts:${this.prose.between(1, 200)}:18\n\n Test Files  1 failed | 11 passed (12)\n      Tests  1 failed | 80 passed (81)\n`;
    this.records++;
    return this.#call('Bash', { command: 'npm test' }, { error });
  }

  #stop(text: string): Payload {
    this.#say(text, 'end_turn');
    return this.payload('Stop', { last_assistant_message: text });
  }

  #shell(command: string, stdout: string): Payload {
    return this.#call('Bash', { command }, { result: { stdout, stderr: '', interrupted: false }, text: stdout });
  }

  #say(text: string, stopReason: string | null = null): void {
    this.#row('assistant', [{ type: 'text', text }], {}, stopReason);
  }

  #call(name: string, input: object, outcome: Outcome): Payload {
    const id = `toolu_${this.id.slice(-12)}_${this.#serial}`;
    const call = { tool_name: name, tool_input: input, tool_use_id: id };
    const failed = 'error' in outcome;
    this.#row('assistant', [{ type: 'tool_use', id, name, input }]);
    const block = {
      type: 'tool_result',
      tool_use_id: id,
      content: failed ? outcome.error : outcome.text,
      is_error: failed,
    };
    this.#row('user', [block], { toolUseResult: failed ? outcome.error : outcome.result });
    this.records--;
    return failed
      ? this.payload('PostToolUseFailure', { ...call, error: outcome.error })
      : this.payload('PostToolUse', { ...call, tool_response: outcome.result });
  }

  #row(type: string, content: unknown, fields: object = {}, stopReason: string | null = null): void {
    if (this.#clock !== null) this.#clock += 2000;
    this.records++;
    const usage = { input_tokens: 4, cache_read_input_tokens: 61_204, output_tokens: 312, service_tier: 'standard' };
    const message = { role: type, content, ...(type === 'assistant' && { stop_reason: stopReason, usage }) };
    const place = { sessionId: this.id, cwd: this.#cwd, gitBranch: 'main', isSidechain: false, version: '2.1.0' };
    const [parentUuid, uuid] = [`${this.id}-${this.#serial}`, `${this.id}-${++this.#serial}`];
    const timestamp = new Date(this.#clock ?? Date.now()).toISOString();
    this.#rows.push(`${JSON.stringify({ parentUuid, ...place, type, message, uuid, timestamp, ...fields })}\n`);
  }
}
