import { expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { claudeCode } from './support/agents.ts';

test('Claude Code plays a script', async () => {
  const box = sandbox();
  const claude = await claudeCode(box, box.repository(), {
    'add up': [[{ tool: 'Bash', input: { command: 'echo $((40 + 2))' } }], [{ text: 'Added.' }]],
  });
  const { result, requests } = await claude.ask('Please add up the two');
  expect(result).toBe('Added.');
  expect(requests.at(-1)).toContain('"content":"42"');
});
