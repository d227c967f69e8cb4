import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { AT, hook, line, play, recorded, transcript } from './reading.ts';

test('a session with a subagent, resumed twice', () => {
  const { imported, calls } = play('gemini', 'session');
  const own = imported.filter(({ agentId }) => !agentId);
  expect(own.map(line)).toEqual([
    ...[
      'prompt: Add tax',
      'mid_turn: Looking first.',
      'shell: error',
      'shell: ok',
      'edit: ok',
      'edit: ok',
      'edit: error',
    ],
    ...['read: ok', 'read: error', 'other: error', 'search: ok', 'search: ok', 'shell: ok', 'shell: background'],
    ...['tasks: ok', 'mcp: ok', 'mcp: error', 'subagent: Flat fee.', 'other: ok', 'final: Done.'],
    ...['prompt: Look at @README.md now', 'final: OK.'],
  ]);
  expect(own[2].call.outcome).toEqual({
    status: 'error',
    exitCode: 2,
    output: expect.stringMatching(/^out\n.*directory$/),
  });
  expect(own[11].call.action.found).toEqual(['src/tax.js']);
  expect(own[12]).toMatchObject({ folder: '/home/dev/shop', cwd: '/home/dev/shop/src' });
  expect(own[16].call.outcome.output).toMatch(/^SKU bad/);
  expect(calls.map(({ trigger }) => trigger)).toContainEqual({ type: 'dump', title: 'a', bare: true });
});

test("hooks find each call's id, in a subagent too, and have its file read when it ends", () => {
  const { live, calls, files } = play('gemini', 'session');
  const toolHooks = calls.filter(({ eventName }) => eventName === 'AfterTool');
  expect(new Set(live.flatMap(({ call }) => call?.id ?? [])).size).toBe(toolHooks.length);
  expect(live.filter(({ agentId }) => agentId).map(line)).toContain('shell: ok');
  const ended = toolHooks.find(({ trigger }) => trigger.type === 'subagent-stop');
  expect(files.get(ended.transcript)[0].kind).toBe('subagent');
});

test('with no transcript, the payloads alone are read', () => {
  const names = ['before-agent', 'after-tool.run-shell-command', 'after-tool.write-file', 'after-agent'];
  const events = names.flatMap((name) => hook('gemini', { ...recorded('gemini', name), transcript_path: '' }).events);
  expect(events.map(line)).toEqual(['prompt: Add tax', 'shell: error', 'edit: ok', 'final: Done.']);
});

test('a compression adds nothing', () => {
  const rows = [
    { sessionId: 's', projectHash: 'h', startTime: AT },
    { id: '1', type: 'user', content: [{ text: '<state_snapshot>So far</state_snapshot>' }] },
    { id: '2', type: 'gemini', content: [{ text: 'Got it. Thanks for the additional context!' }] },
  ];
  expect(transcript('gemini', rows)).toEqual([]);
});

describe('an older transcript, which is one document', () => {
  const projectHash = createHash('sha256').update('C:\\work\\shop').digest('hex');
  const readCall = (name, args, output, rest = {}) => {
    const call = {
      id: 'c',
      name,
      args,
      status: 'success',
      result: [{ functionResponse: { response: { output } } }],
      ...rest,
    };
    const messages = [{ type: 'gemini' }, { id: 'm', type: 'gemini', content: '', toolCalls: [call] }];
    return transcript('gemini', [{ sessionId: 's', projectHash, startTime: AT, messages }])[0];
  };
  const footer = (code) =>
    `\nError: (none)\nExit Code: ${code}\nSignal: (none)\nBackground PIDs: (none)\nProcess Group PGID: 9`;

  test('finds its project by the hash of a folder above a path that it touched', () => {
    expect(readCall('read_file', { absolute_path: 'C:\\work\\shop\\src\\a.js' }, '').folder).toBe('C:\\work\\shop');
    expect(readCall('read_file', { file_path: 'a.js' }, '').folder).toBe(`/gemini-project-${projectHash.slice(0, 12)}`);
  });

  test.each([
    [
      `Command: make\nDirectory: (root)\nOutput: no rule${footer(2)}`,
      {},
      { status: 'error', exitCode: 2, output: 'no rule' },
    ],
    [
      `Command: make\nDirectory: (root)\nOutput: Exit Code: 5${footer(0)}`,
      {},
      { status: 'ok', output: 'Exit Code: 5' },
    ],
    ['Output too large.\nb\nExit Code: 1', { resultDisplay: 'a\nb' }, { status: 'error', exitCode: 1, output: 'a\nb' }],
    ['', { status: 'cancelled' }, { status: 'refused', output: '' }],
  ])('%j', (output, rest, outcome) => {
    expect(readCall('run_shell_command', { command: 'make' }, output, rest).call.outcome).toEqual(outcome);
  });
});
