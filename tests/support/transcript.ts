import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

let sessions = 0;

/**
 * Writes one Claude Code session twice over: as transcript `rows`, and as the hook `payloads` that go with them.
 *
 *   const session = claudeSession({ cwd }).prompt('Fix the total').bashFails('npm test', output).stop('Fixed.');
 *   session.write(home); // the transcript, where the host keeps it; the payloads now name it
 *   for (const payload of session.take()) await box.hook(payload);
 *
 * Each row is one second after the last, from `start`.
 */
export function claudeSession({
  cwd = '/projects/shop',
  id = `00000000-0000-4000-8000-${String(++sessions).padStart(12, '0')}`,
  start = '2026-03-02T09:00:00.000Z',
  branch = 'main',
} = {}) {
  const rows = [];
  const payloads = [];
  let clock = new Date(start).getTime();
  let calls = 0;
  let taken = 0;
  let transcript = null;

  const absolute = (path) => (/^(\/|[A-Z]:\\)/.test(path) ? path : `${cwd}/${path}`);
  const lines = (text, sign) =>
    text
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => sign + line);
  const row = (type, content, { stopReason, ...rest } = {}) => {
    rows.push({
      type,
      uuid: `${id}-${rows.length + 1}`,
      parentUuid: rows.at(-1)?.uuid ?? null,
      sessionId: id,
      timestamp: new Date(clock).toISOString(),
      cwd,
      gitBranch: branch,
      isSidechain: false,
      message: { role: type, content, ...(stopReason && { stop_reason: stopReason }) },
      ...rest,
    });
    clock += 1000;
  };

  const session = {
    id,
    cwd,
    rows,
    payloads,
    /** The id of the latest tool call. */
    lastCallId: '',

    /** A payload with no row, such as `hook('SessionStart', { source: 'startup' })`. */
    hook(event, fields = {}) {
      payloads.push({ session_id: id, transcript_path: transcript, cwd, hook_event_name: event, ...fields });
      return session;
    },
    wait(milliseconds) {
      clock += milliseconds;
      return session;
    },
    prompt(text) {
      row('user', text);
      return session.hook('UserPromptSubmit', { prompt: text });
    },
    /** A text that no hook delivers: mid-turn when a call follows it. */
    text(text) {
      row('assistant', [{ type: 'text', text }]);
      return session;
    },
    /** The turn's last text, and its Stop. */
    stop(text) {
      row('assistant', [{ type: 'text', text }], { stopReason: 'end_turn' });
      return session.hook('Stop', { last_assistant_message: text, stop_hook_active: false });
    },

    /** Any tool. Give its `result`, or its `error`; `silent` is for the failures that fire no hook. */
    tool(name, input, { result = {}, text = '', error, silent = false } = {}) {
      const callId = `toolu_${id}_${++calls}`;
      const failed = error !== undefined;
      session.lastCallId = callId;
      row('assistant', [{ type: 'tool_use', id: callId, name, input }], { stopReason: 'tool_use' });
      row('user', [{ type: 'tool_result', tool_use_id: callId, content: error ?? text, is_error: failed }], {
        toolUseResult: failed ? `Error: ${error}` : result,
      });
      if (silent) return session;
      const call = { tool_name: name, tool_input: input, tool_use_id: callId };
      return failed
        ? session.hook('PostToolUseFailure', { ...call, error, is_interrupt: false })
        : session.hook('PostToolUse', { ...call, tool_response: result });
    },
    /** `extras` go into the result, such as `hiddenRunFailure` or `backgroundTaskId`. */
    bash: (command, stdout = '', extras = {}) =>
      session.tool(
        'Bash',
        { command },
        { result: { stdout, stderr: '', interrupted: false, ...extras }, text: stdout },
      ),
    bashFails: (command, output, exitCode = 1) =>
      session.tool('Bash', { command }, { error: `Exit code ${exitCode}\n${output}` }),
    read(path, content = '') {
      const filePath = absolute(path);
      const result = { type: 'text', file: { filePath, content } };
      return session.tool('Read', { file_path: filePath }, { result, text: content });
    },
    edit(path, before, after) {
      const filePath = absolute(path);
      const result = { filePath, structuredPatch: [{ lines: [...lines(before, '-'), ...lines(after, '+')] }] };
      return session.tool('Edit', { file_path: filePath, old_string: before, new_string: after }, { result });
    },
    /** An Edit whose text is not found, which only the transcript tells of. */
    editFails: (path, before, after) =>
      session.tool(
        'Edit',
        { file_path: absolute(path), old_string: before, new_string: after },
        {
          error: `<tool_use_error>String to replace not found in file.\nString: ${before}</tool_use_error>`,
          silent: true,
        },
      ),
    /** The Write tool, making a new file. */
    create(path, content) {
      const filePath = absolute(path);
      const result = { type: 'create', filePath, content, structuredPatch: [], originalFile: null };
      return session.tool('Write', { file_path: filePath, content }, { result });
    },

    /** The payloads made since the last time. */
    take() {
      const fresh = payloads.slice(taken);
      taken = payloads.length;
      return fresh;
    },
    jsonl: () => rows.map((each) => `${JSON.stringify(each)}\n`).join(''),
    /** Writes the rows so far to where the host would keep them under this home, and returns the file's path. */
    write(home) {
      transcript = join(home, '.claude/projects', cwd.replace(/[^A-Za-z0-9]/g, '-'), `${id}.jsonl`);
      mkdirSync(dirname(transcript), { recursive: true });
      writeFileSync(transcript, session.jsonl());
      for (const payload of payloads) payload.transcript_path = transcript;
      return transcript;
    },
  };
  return session;
}
