import { describe, expect, test } from 'vitest';
import { AT, hook, line, play, recorded, transcript } from './reading.ts';

const row = (type, payload) => ({ timestamp: AT, type, payload });
const meta = (rest = {}) => row('session_meta', { id: '02', cwd: '/shop', git: { branch: 'main' }, ...rest });
const event = (type, rest) => row('event_msg', { type, ...rest });
const exchange = (name, input, output, call_id = 'c1') => [
  row('response_item', { type: 'function_call', name, arguments: JSON.stringify(input), call_id }),
  row('response_item', { type: 'function_call_output', call_id, output }),
];

test('a session, with the calls that a script made, a blocked dump and a fork', () => {
  const { imported, calls } = play('codex', 'session');
  expect(imported.map(line)).toEqual([
    ...['prompt: Add tax', 'mid_turn: Looking first.', 'shell: error', 'edit: ok', 'edit: error', 'edit: ok'],
    ...['shell: ok', 'shell: error', 'shell: ok', 'mcp: ok', 'mcp: error', 'shell: error', 'edit: ok', 'mcp: ok'],
    ...['final: First.', 'final: Done.', 'prompt: Forked', 'final: First.', 'final: Done.'],
  ]);
  expect(imported[2].call.outcome.exitCode).toBe(2);
  expect(imported[5].call.action.edits).toMatchObject([{ change: 'move', movedTo: '/home/dev/shop/src/vat.js' }]);
  expect(imported[6]).toMatchObject({ folder: '/home/dev/shop', cwd: '/home/dev/shop/src' });
  expect(calls.map(({ trigger }) => trigger)).toContainEqual({ type: 'dump', title: 'a', bare: true });
});

test("a subagent's file adds its own work to its parent's session, and none of what it inherited", () => {
  const { imported } = play('codex', 'subagent');
  expect(imported.filter(({ agentId }) => agentId).map(line)).toEqual(['shell: ok', 'subagent: Flat fee.']);
  expect(new Set(imported.map(({ sessionId }) => sessionId)).size).toBe(1);
});

test('with no transcript, only its output can tell how a command went', () => {
  const callIn = (name) => hook('codex', { ...recorded('codex', name), transcript_path: null }).events[0].call;
  expect(callIn('post-tool-use.bash')).toMatchObject({ id: 'c1', outcome: { status: 'unknown' } });
  expect(callIn('post-tool-use.apply-patch')).toMatchObject({
    action: { edits: [{ path: 'src/tax.js', change: 'create', diff: '+exports.rate = 0.2;' }] },
    outcome: { status: 'ok' },
  });
});

test.each([
  [{ status: 'failed', exit_code: -1, aggregated_output: 'listening' }],
  [{ status: 'failed', exit_code: 1, aggregated_output: 'listening\r\n^C' }],
  [{ status: 'declined' }],
])('a command that was stopped or declined did not fail: %j', (ending) => {
  const item = { type: 'CommandExecution', id: 'c1', command: ['npm', 'start'], ...ending };
  expect(transcript('codex', [meta(), event('item_completed', { item })]).map(line)).toEqual(['shell: refused']);
});

describe('older transcripts', () => {
  const patch =
    '*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n@@ x\n-1\n+2\n@@\n+3\n*** Delete File: c.js\n*** End Patch';

  test.each([
    [
      ['shell', { command: ['zsh', '-lc', 'make'] }, '{"output":"no rule\\n","metadata":{"exit_code":2}}'],
      { action: { command: 'make' }, outcome: { status: 'error', exitCode: 2, output: 'no rule' } },
    ],
    [
      ['exec_command', { cmd: 'cat log' }, 'Wall time: 1 seconds\nProcess exited with code 0\nOutput:\nExit code: 3'],
      { outcome: { status: 'ok', output: 'Exit code: 3' } },
    ],
    [['shell_command', { command: 'rm x' }, 'exec command rejected by user'], { outcome: { status: 'refused' } }],
    [
      ['shell', { command: ['apply_patch', patch] }, 'Exit code: 0\nOutput:\nSuccess.'],
      {
        action: {
          edits: [
            { change: 'move', movedTo: 'b.js', diff: '-1\n+2\n@@\n+3' },
            { path: 'c.js', change: 'delete' },
          ],
        },
      },
    ],
    [
      ['update_plan', { plan: [{ step: 'Tax', status: 'in_progress' }] }, 'Plan updated'],
      { action: { whole: true, steps: [{ item: 'Tax', status: 'in_progress' }] }, outcome: { status: 'ok' } },
    ],
    [
      [
        'request_user_input',
        { questions: [{ id: 'db', question: 'Which?' }] },
        '{"answers":{"db":{"answers":["SQLite"]}}}',
      ],
      { action: { answers: [{ question: 'Which?', answer: 'SQLite' }] } },
    ],
  ])('%j', (told, call) => {
    expect(transcript('codex', [meta(), ...exchange(...told)])).toMatchObject([{ branch: 'main', call }]);
  });

  test('a slow command ends when it is polled', () => {
    const events = transcript('codex', [
      meta({ cwd: 'C:\\shop' }),
      ...exchange('exec_command', { cmd: 'make', workdir: 'src' }, 'Process running with session ID 7\nOutput:\n'),
      ...exchange('write_stdin', { session_id: 7 }, 'Process exited with code 1\nOutput:\nno rule', 'c2'),
    ]);
    expect(events).toMatchObject([
      { cwd: 'C:\\shop\\src', call: { outcome: { status: 'background' } } },
      { kind: 'task-end', callId: 'c1', outcome: { status: 'error', output: 'no rule' } },
    ]);
  });

  test("a fork's copied turns and the IDE's context are left out", () => {
    const rows = [
      ...[meta({ forked_from_id: '00' }), meta({ id: '00' })],
      ...[event('task_started', { turn_id: '01' }), event('user_message', { message: 'Copied' })],
      event('task_started', { turn_id: '03' }),
      event('user_message', { message: '# Context from my IDE setup:\n\n## My request for Codex:\nNew\n' }),
    ];
    expect(transcript('codex', rows)).toMatchObject([{ sessionId: '02', text: 'New' }]);
  });

  test("a review is made readable, and the host's own threads are left out", () => {
    const message = JSON.stringify({
      findings: [{ title: 'Lock', body: 'It races.' }],
      overall_explanation: 'Unsafe.',
    });
    const thread = (subagent) => [
      meta({ source: { subagent }, parent_thread_id: '01' }),
      event('user_message', { message: 'Review' }),
      event('agent_message', { message }),
    ];
    expect(transcript('codex', thread('review'))).toMatchObject([
      { sessionId: '01', origin: 'subagent', brief: 'Review', text: '## Lock\n\nIt races.\n\nUnsafe.' },
    ]);
    expect(transcript('codex', thread({ other: 'guardian' }))).toEqual([]);
  });
});
