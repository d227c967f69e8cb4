import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hostNamed } from '../../src/hosts/registry.ts';
import { scratch } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcript.ts';
import { FIXTURES, hook, line, recorded } from './reading.ts';

const read = (name, changes = {}) => hook('claude', { ...recorded('claude', name), ...changes });
const callIn = (name, changes) => read(name, changes).events.find(({ call }) => call).call;
const submit = (prompt) => read('user-prompt-submit.prompt', { prompt });

test('every recording is read, and only events of no interest give nothing', () => {
  const names = readdirSync(`${FIXTURES}/claude/payloads`).map((name) => name.replace('.json', ''));
  const ignored = names.filter((name) => read(name) === null && !name.startsWith('pre-tool-use'));
  expect(ignored).toEqual([
    'cwd-changed',
    'message-display.analysis-before-tool-call',
    'permission-request.bash',
    'subagent-stop.compaction',
    'task-completed',
    'task-created',
    'user-prompt-expansion.plugin-skill',
  ]);
});

test.each([
  ['post-tool-use.bash-grep-no-match', ['shell: ok']],
  ['post-tool-use.bash-timeout-backgrounded', ['shell: background']],
  ['post-tool-use-failure.read-missing', ['read: error']],
  ['post-tool-use-failure.mcp-error', ['mcp: error']],
  ['post-tool-use.agent-foreground', ['subagent: The rate is hard-coded.', 'other: ok']],
  ['post-tool-use.agent-background', ['other: ok']],
  ['post-tool-use.exitplanmode', [expect.stringMatching(/^plan: # Coupons/), 'plan: ok']],
  ['post-tool-batch.two-calls', []],
  ['post-tool-batch.bash-exit-1', []],
  ['post-tool-batch.edit-not-found', ['edit: error']],
  ['post-tool-batch.bash-bad-input', ['other: error']],
  ['post-tool-batch.bash-denied', ['shell: refused']],
  ['post-tool-batch.read-denied', ['read: refused']],
  ['post-tool-batch.write-not-permitted', ['edit: refused']],
  [
    'post-tool-batch.plan-rejected-with-feedback',
    [expect.stringMatching(/^plan: # Coupons/), 'plan: refused', 'prompt: Keep coupon codes case-insensitive'],
  ],
  ['stop.two-text-blocks', ['final: Second block.']],
  ['stop-failure.api-error', []],
  ['subagent-stop', ['subagent: The rate is hard-coded.']],
  ['user-prompt-submit.task-notification-subagent', ['subagent: Shipping is a flat fee.']],
  ['user-prompt-submit.task-notification-failed-command', ['end: error']],
])('%s', (name, lines) => {
  expect(read(name).events.map(line)).toEqual(lines);
});

test.each([
  ['post-tool-use-failure.bash-exit-1', { outcome: { status: 'error', output: 'out\nerr', exitCode: 1 } }],
  ['post-tool-use.bash-test-fail-piped', { outcome: { status: 'ok', hiddenFailure: true } }],
  ['post-tool-use.write-create', { action: { edits: [{ change: 'create', diff: '+exports.rate = 0.2;' }] } }],
  ['post-tool-use.write-unread', { action: { edits: [{ change: 'update', diff: '-one\n+two' }] } }],
  ['post-tool-use.notebookedit', { action: { edits: [{ diff: '-print(1)\n+print(2)' }] } }],
  ['post-tool-use.bash-edit-diff', { action: { edits: [{ change: 'create', diff: '+hi' }, { change: 'update' }] } }],
  ['post-tool-use.grep-content', { action: { query: 'total', found: ['src/cart.js'] } }],
  ['post-tool-use.grep-no-match', { action: { found: [] } }],
  ['post-tool-use.mcp', { action: { server: 'inv', name: 'lookup' }, outcome: { output: 'SKU A1: 3 in stock' } }],
  ['post-tool-use.taskcreate', { action: { steps: [{ key: '1', item: 'Fix cart total', status: 'pending' }] } }],
  ['post-tool-use.taskupdate', { action: { whole: false, steps: [{ key: '1', status: 'completed' }] } }],
  [
    'post-tool-use.askuserquestion',
    { action: { answers: [{ answer: 'SQLite', reason: 'One local file', alternatives: ['Postgres'] }] } },
  ],
  [
    'post-tool-batch.edit-ambiguous',
    { outcome: { invalid: true, output: expect.stringMatching(/^Found 2.*items$/s) } },
  ],
])('the call in %s', (name, call) => {
  expect(callIn(name)).toMatchObject(call);
});

test.each([
  ['/app/.env', 'db.host: inner\n3:KEY=1', ['/app/.env']],
  ['/sites/example.com', '.env:3:KEY=1', ['.env']],
  ['C:\\app', 'C:\\app\\a.cs:3:total\nC:\\app\\a.cs-4-  case 1:', ['C:\\app\\a.cs']],
])('a search of %s names the files that its lines came from', (path, content, found) => {
  const tool_input = { pattern: 'x', path, output_mode: 'content' };
  expect(callIn('post-tool-use.grep-content', { tool_input, tool_response: { content } }).action.found).toEqual(found);
});

test("a command's own talk of permissions is a failure, and an interruption is none", () => {
  const name = 'post-tool-use-failure.bash-exit-1';
  expect(callIn(name, { error: 'Exit code 1\nPermission to use the printer was denied' }).outcome.status).toBe('error');
  expect(callIn(name, { is_interrupt: true }).outcome.status).toBe('refused');
});

test("a long output's end comes from the host's file, and from no other", () => {
  const folder = join(scratch(), 'tool-results');
  mkdirSync(folder);
  const outputWith = (name) => {
    writeFileSync(join(folder, name), 'end\n');
    const tool_response = { stdout: 'start', persistedOutputPath: join(folder, name) };
    return callIn('post-tool-use.bash-huge', { tool_response }).outcome.output;
  };
  expect([outputWith('b1.txt'), outputWith('.env')]).toEqual(['end', 'start']);
});

test('the folder is the project, wherever the shell has gone', () => {
  const payload = recorded('claude', 'post-tool-use.bash-after-cd');
  const { occasion } = hook('claude', payload, { variables: { CLAUDE_PROJECT_DIR: '/home/dev/shop' } });
  expect(occasion).toMatchObject({ folder: '/home/dev/shop', cwd: '/home/dev/shop/src' });
});

describe('prompts', () => {
  test.each([
    ['/dump', { title: null, bare: true }],
    [' /dump  Cart totals\n', { title: 'Cart totals', bare: true }],
    ['<ide_opened_file>a.js</ide_opened_file>\n/jotkeep:dump Tax', { title: 'Tax', bare: false }],
  ])('%j is the dump command', (prompt, trigger) => {
    expect(submit(prompt)).toMatchObject({ trigger: { type: 'dump', ...trigger }, events: [] });
  });

  test.each([
    ['/dumpling recipe', '/dumpling recipe'],
    ['/heap:dump now', '/heap:dump now'],
    ['/tools:tidy\n  src', '/tidy src'],
    ['/var/log:latest/app is full', '/var/log:latest/app is full'],
    ['What is a <system-reminder> tag?', 'What is a <system-reminder> tag?'],
    ['<jotkeep-memory source="local">old</jotkeep-memory>Why?<system-reminder>x</system-reminder>', 'Why?'],
  ])('%j is a prompt', (prompt, text) => {
    expect(submit(prompt)).toMatchObject({ trigger: { type: 'prompt' }, events: [{ text }] });
  });
});

describe('task notifications', () => {
  const outputFrom = (file) =>
    submit(
      `<task-notification>\n<task-id>b1</task-id>\n<tool-use-id>toolu_1</tool-use-id>\n<output-file>${file}</output-file>\n` +
        '<status>failed</status>\n<summary>Background command "Test" failed with exit code 3</summary>\n</task-notification>',
    ).events[0].outcome.output;

  test("take the end of the task's own output, in whole lines", () => {
    const tasks = join(scratch(), 'tasks');
    mkdirSync(tasks);
    writeFileSync(join(tasks, 'b1.output'), `${'x'.repeat(50_000)}\n1 failed\n\n[exited with code 3]\n`);
    expect(outputFrom(join(tasks, 'b1.output'))).toBe('1 failed');
  });

  test('read no other file, and follow no link', () => {
    const tasks = join(scratch(), 'tasks');
    mkdirSync(tasks);
    writeFileSync(join(tasks, 'b2.output'), 'private');
    symlinkSync(join(tasks, 'b2.output'), join(tasks, 'b1.output'));
    expect([outputFrom(join(tasks, 'b2.output')), outputFrom(join(tasks, 'b1.output'))]).toEqual(['', '']);
  });

  test.each([
    ['a &lt;b&gt; &amp;amp; c', 'a <b> &amp; c'],
    ['<b> is written &lt;b&gt;', '<b> is written &lt;b&gt;'],
  ])("give a subagent's report as it was written: %s", (result, text) => {
    const { prompt } = recorded('claude', 'user-prompt-submit.task-notification-subagent');
    const call = submit(prompt.replace('Shipping is a flat fee.', result));
    expect(call).toMatchObject({ trigger: { type: 'prompt' }, events: [{ text, brief: 'Review shipping' }] });
  });
});

describe('simpler payloads', () => {
  const simple = {
    hook_event_name: 'post_tool_use',
    tool_name: 'Bash',
    tool_input: { command: 'make' },
    tool_response: 'oops',
  };

  test('need no ids, folder or structure, and a repeat counts again', () => {
    const stamps = ['2026-03-02T09:00:00.000Z', '2026-03-02T09:00:01.000Z', '2026-03-03T09:00:00.000Z'];
    const [first, second, nextDay] = stamps.map((at) => hook('claude', simple, { at }).events[0]);
    expect(first).toMatchObject({ folder: '/elsewhere', call: { outcome: { status: 'unknown', output: 'oops' } } });
    expect(second.call.id).not.toBe(first.call.id);
    expect(second.sessionId).toBe(first.sessionId);
    expect(nextDay.sessionId).not.toBe(first.sessionId);
  });

  test("take a call's id from the transcript", () => {
    const session = claudeSession().bash('make').bash('make');
    const { lastCallId } = session;
    const transcript_path = session.bash('ls').write(scratch());
    expect(hook('claude', { ...simple, transcript_path }).events[0].call.id).toBe(lastCallId);
  });

  test('are a stop when they hold only a message', () => {
    expect(hook('claude', { last_assistant_message: 'Done.' })).toMatchObject({
      eventName: 'Stop',
      events: [{ text: 'Done.' }],
    });
  });
});

test.each([
  [null],
  ['text'],
  [{}],
  [{ hook_event_name: 'PostToolUse' }],
  [{ hook_event_name: 'Stop', last_assistant_message: 7 }],
])('%j is malformed', (payload) => {
  expect(() => hook('claude', payload)).toThrow(/is missing or has the wrong type\.$/);
});

describe('replies', () => {
  const replyTo = (name, reply = { notice: 'N', context: 'C' }) => hostNamed('claude').writeReply(read(name), reply);

  test.each(['stop.markdown', 'subagent-stop'])('%s never starts another turn', (name) => {
    expect(replyTo(name, { notice: 'N', context: 'C', answer: 'A' })).toEqual({ systemMessage: 'N' });
  });

  test.each(['pre-compact.manual', 'post-compact.manual', 'session-end.other'])('%s takes none', (name) => {
    expect(replyTo(name)).toBeNull();
  });

  test('context names its event, and an answer blocks the prompt', () => {
    expect(replyTo('session-start.compact')).toEqual({
      systemMessage: 'N',
      hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: 'C' },
    });
    expect(replyTo('user-prompt-submit.slash-command', { answer: 'A' })).toEqual({ decision: 'block', reason: 'A' });
    expect(replyTo('user-prompt-submit.prompt', {})).toBeNull();
  });
});

describe('a result given as a plain string', () => {
  const plain = (tool_name, tool_input, tool_response) =>
    callIn('post-tool-use.grep-content', { tool_name, tool_input, tool_response });

  test.each([
    ['Edit', 'Error: String to replace not found in file', 'error'],
    ['Edit', '<tool_use_error>String to replace not found.</tool_use_error>', 'error'],
    ['Write', 'Error: EACCES: permission denied', 'error'],
    ['Write', 'File created successfully', 'ok'],
    ['Write', "The user doesn't want to proceed with this tool use.", 'refused'],
    ['Read', 'Error: File does not exist.', 'error'],
    ['Read', 'Error: no stock\nError: no price', 'ok'],
  ])('%s: %j is %s', (tool, response, status) => {
    expect(plain(tool, { file_path: 'a.ts', content: 'a' }, response).outcome.status).toBe(status);
  });

  test('of a search gives its paths and not its lines', () => {
    const { action } = plain('Grep', { pattern: 'total' }, 'src/a.ts:3:const total = 1\nsrc/b.ts:9:total()');
    expect(action.found).toEqual(['src/a.ts', 'src/b.ts']);
    expect(plain('Grep', { pattern: 'total', path: 'src' }, 'Found 3 matches').action.found).toEqual(['src']);
    expect(plain('WebSearch', { query: 'tax' }, 'See https://example.com/tax').action.found).toEqual([
      'https://example.com/tax',
    ]);
  });

  test('of a question gives its answer', () => {
    const { action } = plain(
      'AskUserQuestion',
      { questions: [{ question: 'Which?' }] },
      'Answered: "Which?"="SQLite".',
    );
    expect(action.answers).toMatchObject([{ answer: 'SQLite' }]);
  });
});
