import { expect, test } from 'vitest';
import { hostNamed } from '../../src/hosts/registry.ts';
import { jsonLines } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcript.ts';
import { AT, fixture, identity, line, play, transcript } from './reading.ts';

const row = (type, content, rest = {}) => ({
  type,
  sessionId: 's',
  cwd: '/shop',
  timestamp: AT,
  message: { content },
  ...rest,
});
const lines = (rows) => transcript('claude', rows).map(line);
const recordedLines = (name) => lines(jsonLines(fixture(`claude/transcripts/${name}.jsonl`)));

function stateAfter(rows) {
  const reader = hostNamed('claude').openTranscript('s.jsonl', null);
  for (const each of rows) reader.read(each);
  return reader.state();
}

test('a session with a plan, refusals, interruptions and a compaction', () => {
  const plan = expect.stringMatching(/^plan: # Coupons/);
  expect(recordedLines('interactive-plan-interrupt-compact')).toEqual([
    ...['prompt: Plan the coupon feature', 'question: ok', 'edit: ok'],
    ...[plan, 'plan: refused', 'prompt: Keep coupon codes case-insensitive', plan, 'plan: ok', 'final: Plan approved.'],
    ...['prompt: Lock the build folder', 'shell: refused', 'prompt: Run the slow job', 'shell: refused'],
    ...['prompt: Bump the version', 'shell: ok', 'final: Bumped.'],
  ]);
});

test('an API error is no response', () => {
  expect(recordedLines('api-error')).toEqual([expect.stringMatching(/^prompt: /)]);
});

test("a text's origin follows from the next row, and a call's time is its result's", () => {
  const { rows } = claudeSession()
    .prompt('Why?')
    .text('Looking.')
    .bash('ls')
    .text('Found.')
    .prompt('Thanks')
    .text('Bye.');
  const events = transcript('claude', rows);
  expect(events.map(line)).toEqual([
    'prompt: Why?',
    'mid_turn: Looking.',
    'shell: ok',
    'final: Found.',
    'prompt: Thanks',
    'final: Bye.',
  ]);
  expect(events[1].messageUuid).toBe(rows[1].uuid);
  expect(events[2].at).toBe(rows[3].timestamp);
});

test('reading can resume once the turn is over, though a call went unanswered, and the state holds no text', () => {
  const { rows } = claudeSession().prompt('Marzipan?').bash('echo marzipan').stop('Marzipan.');
  expect(stateAfter(rows.slice(0, 2))).toBeNull();
  const state = stateAfter(rows.toSpliced(2, 1));
  expect(state).toMatchObject({ folder: '/projects/shop' });
  expect(JSON.stringify(state)).not.toMatch(/marzipan/i);
});

test("a fork's copies give its parent's records again", () => {
  const [parent, fork] = [...play('claude', 'fork').files]
    .filter(([path]) => !path.includes('subagents'))
    .map(([, rows]) => transcript('claude', rows));
  const known = new Set(parent.map(identity));
  expect(fork.filter((event) => !known.has(identity(event))).map(line)).toEqual(['prompt: Forked', 'final: OK.']);
});

test('prompts are what the user typed, whenever they typed it', () => {
  const text = (words) => ({ type: 'text', text: words });
  expect(
    lines([
      row('user', '<command-name>/clear</command-name>\n<command-message>clear</command-message>'),
      row('user', '<bash-input>ls</bash-input>'),
      row('user', '<command-message>dump</command-message>\n<command-name>/jotkeep:dump</command-name>'),
      row(
        'user',
        '<command-message>x</command-message>\n<command-name>/review</command-name>\n<command-args>12</command-args>',
      ),
      row('user', 'The text of a skill', { isMeta: true }),
      row('user', [text('<ide_selection>a</ide_selection>'), { type: 'image' }, text(' Explain this ')]),
      row('assistant', [{ type: 'tool_use', id: 't', name: 'Bash', input: { command: 'ls' } }]),
      row('attachment', undefined, { attachment: { type: 'queued_command', prompt: 'And the tax' } }),
      row('user', [{ type: 'tool_result', tool_use_id: 't', content: 'a.js' }, text('And shipping')]),
    ]),
  ).toEqual(['prompt: /review 12', 'prompt: Explain this', 'prompt: And the tax', 'shell: ok', 'prompt: And shipping']);
});

test("interleaved subagents in an old session's file keep their own briefs, and a warm-up is none", () => {
  const side = (type, content, uuid, parentUuid = null) => row(type, content, { isSidechain: true, uuid, parentUuid });
  const events = transcript('claude', [
    side('user', 'Review tax', 'a'),
    side('user', 'Review shipping', 'b'),
    side('user', 'Warmup', 'c'),
    side('assistant', 'Ready.', 'c1', 'c'),
    side('assistant', 'Tax is fine.', 'a1', 'a'),
    side('assistant', 'Shipping is flat.', 'b1', 'b'),
    row('assistant', '<summary>So far</summary>', { isSidechain: true, agentId: 'acompact-12' }),
  ]);
  expect(events).toMatchObject([
    { origin: 'subagent', agentId: 'a', brief: 'Review tax', text: 'Tax is fine.' },
    { origin: 'subagent', agentId: 'b', brief: 'Review shipping', text: 'Shipping is flat.' },
  ]);
});

test("a subagent's calls are read from the text that it was given", () => {
  const session = claudeSession()
    .tool('Write', { file_path: 'a.js', content: 'a\n' }, { text: 'The file a.js has been updated successfully.' })
    .tool('Edit', { file_path: 'a.js', old_string: 'a\nb\nc', new_string: 'a\nB\nc' })
    .tool('Glob', { pattern: '*.js' }, { text: 'No files found' })
    .tool('Bash', { command: 'ls' }, { text: 'a.js\n<system-reminder>Careful.</system-reminder>' });
  const rows = session.rows.map(({ toolUseResult: _, ...rest }) => ({ ...rest, isSidechain: true, agentId: 'a1' }));
  expect(transcript('claude', rows).map(({ call }) => call)).toMatchObject([
    { action: { edits: [{ change: 'update', diff: '+a' }] } },
    { action: { edits: [{ diff: ' a\n-b\n+B\n c' }] } },
    { action: { found: [] } },
    { outcome: { status: 'ok', output: 'a.js' } },
  ]);
});

test.each([
  ['TaskOutput', { task: { task_id: 'b1', status: 'failed', exitCode: 2, output: '1 failed' } }],
  ['BashOutput', { shellId: 'b1', status: 'completed', exitCode: 2, stdout: '1 failed', stderr: '' }],
])('%s ends a background command of an earlier turn', (tool, result) => {
  const session = claudeSession().bash('npm test', '', { backgroundTaskId: 'b1' }).stop('Started.');
  const [callId, state] = [session.lastCallId, stateAfter(session.rows.splice(0))];
  const [end] = transcript('claude', session.tool(tool, {}, { result }).rows, { state });
  expect(end).toMatchObject({
    kind: 'task-end',
    callId,
    outcome: { status: 'error', exitCode: 2, output: '1 failed' },
  });
});

test('a Windows session keeps its paths, its first folder, and takes its id from its file', () => {
  const rows = [
    row('user', 'One', {
      sessionId: undefined,
      cwd: 'C:\\shop',
      gitBranch: 'HEAD',
      timestamp: '2026-03-02T10:00:00+01:00',
    }),
    row('user', 'Two', { sessionId: undefined, cwd: 'C:\\shop\\src', timestamp: undefined }),
  ];
  const [, second] = transcript('claude', rows, { path: 'C:\\history\\abc.jsonl' });
  expect(second).toMatchObject({ sessionId: 'abc', folder: 'C:\\shop', cwd: 'C:\\shop\\src', at: AT });
  expect(second.branch).toBeUndefined();
});

test('a malformed row throws without quoting itself, and an unknown one is passed over', () => {
  expect(() => lines([row('user', [{ type: 'text', text: ['private'] }])])).toThrow(
    /^text is missing or has the wrong type\.$/,
  );
  expect(lines([{ type: 'novelty' }, null, 7])).toEqual([]);
});

test.each([
  ['2.0.5', 'Hold on, we still need the index', ['shell: refused', 'prompt: Hold on, we still need the index']],
  ['2.0.5', 'Please run "az login" first: the request failed', ['shell: error']],
  ['2.0.5', 'No space left on device', ['shell: error']],
  ['2.1.0', 'Hold on, we still need the index', ['shell: error']],
])("in version %s, the bare error %j may be a refusal's feedback", (version, content, expected) => {
  const rows = [
    row('assistant', [{ type: 'tool_use', id: 'a', name: 'Bash', input: { command: './drop-index' } }]),
    row('user', [{ type: 'tool_result', tool_use_id: 'a', is_error: true, content }], { version }),
  ];
  expect(lines(rows)).toEqual(expected);
});
