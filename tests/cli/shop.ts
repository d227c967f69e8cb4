import { spawn, spawnSync } from 'node:child_process';
import { COMMAND, sandbox } from '../support/sandbox.ts';
import { lessons, ofKind, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

/** A repository whose one session repaired a failing test, imported, with commands that run inside it. */
export async function shop({ story = repair, importArgs = [] } = {}) {
  const box = sandbox();
  const cwd = box.repository();
  const session = story(claudeSession({ cwd }));
  const transcript = session.write(box.home);
  await box.must(['import', ...importArgs]);
  const records = await box.records();
  return {
    box,
    cwd,
    session,
    transcript,
    records,
    answer: ofKind(records, 'response').at(-1),
    failure: lessons(records)[0],
    run: (args, options) => box.run(args, { cwd, ...options }),
    must: (args, options) => box.must(args, { cwd, ...options }),
    json: (args) => box.json(args, { cwd }),
  };
}

/** util-linux's `script` lends a command a real terminal. */
export const hasTerminal = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');

/** Runs the program on a terminal, and types `keys` once it has printed `when`. */
export function onTerminal(box, args, { cwd = box.home, env = {}, when, keys } = {}) {
  const quoted = [process.execPath, COMMAND, ...args].map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ');
  const child = spawn('script', ['-qec', `stty cols 80 rows 24; exec ${quoted}`, '/dev/null'], {
    cwd,
    env: { ...box.env, TERM: 'xterm', ...env },
  });
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    const wasWaiting = when !== undefined && !screen.includes(when);
    screen += text;
    if (wasWaiting && screen.includes(when)) child.stdin.write(keys);
  });
  return new Promise((done) => child.on('close', (code) => done({ code, screen })));
}
