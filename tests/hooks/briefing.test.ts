import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { failing, lessons, play } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

test('Gemini CLI is briefed with its first prompt, and not at its start or again', async () => {
  const box = sandbox();
  const cwd = box.repository();
  await play(box, claudeSession({ cwd }).bashFails('npm test', failing()), { transcript: false });
  const [failure] = lessons(await box.records());
  const send = (hook_event_name, fields) =>
    box.hook({ session_id: 'g', cwd, hook_event_name, ...fields }, { args: ['--host', 'gemini'] });

  expect(await send('SessionStart', { source: 'startup' })).toEqual({});
  expect((await send('BeforeAgent', { prompt: 'Hello' })).hookSpecificOutput.additionalContext).toContain(failure.id);
  expect(await send('BeforeAgent', { prompt: 'Go ahead' })).toEqual({});
});
