import { expect, test } from 'vitest';
import type { ToolAction } from '../../src/memory/events.ts';
import { digestOf, failureIn, ROOT, ran } from '../support/calls.ts';

const SAVED = `${ROOT}/responses/RESPONSE_2026-03-02_totals.md`;
const mcp = (server: string, name: string): ToolAction => ({ type: 'mcp', server, name, input: '{"query":"totals"}' });

test.each<ToolAction>([
  { type: 'read', path: SAVED },
  { type: 'search', query: 'total', found: [SAVED] },
  { type: 'edit', edits: [{ path: SAVED, change: 'update', diff: '+More' }] },
  mcp('jotkeep', 'search'),
  mcp('plugin_jotkeep_jotkeep', 'search'),
  { type: 'shell', command: 'npx jotkeep failures | head' },
  { type: 'shell', command: `cat ${SAVED}` },
  { type: 'shell', command: 'grep -r total "$HOME/.jotkeep"' },
])('our own memory yields nothing: %j', (action) => {
  const output = 'Error: no stock\nP1-002: done\nWe chose SQLite over Postgres because it needs no server.';
  expect(digestOf('Tool', action, { output })).toEqual({ findings: [] });
});

test.each(['refused', 'background'] as const)('a call that is %s yields nothing', (status) => {
  expect(digestOf('Bash', { type: 'shell', command: 'npm test' }, { status, output: 'Error: no' })).toEqual({
    findings: [],
  });
});

test("a user's words in place of git's output are no failure", () => {
  const pushed = (output: string) =>
    digestOf('Bash', { type: 'shell', command: 'git push' }, { status: 'error', output });
  expect(pushed('wait, squash those first')).toEqual({ findings: [] });
  expect(failureIn(pushed('fatal: no remote'))).toBeDefined();
});

test('slips are recorded, with nothing that could make them a lesson', () => {
  const missed = (file: string) =>
    digestOf(
      'Edit',
      { type: 'edit', edits: [{ path: `${ROOT}/${file}`, change: 'update', diff: '' }] },
      { status: 'error', invalid: true, output: `String to replace not found in file.\nString: ${file}` },
    );
  const slips = [
    missed('a.ts'),
    ran('cat b.ts', 'cat: b.ts: No such file or directory', 1),
    ran('npm test "', 'bash: -c: line 1: unexpected EOF while looking for matching `"', 2),
  ];
  for (const digest of slips) {
    expect(digest.findings).toMatchObject([{ content: { type: 'failed_attempt', slip: true } }]);
    expect(digest.run).toBeUndefined();
  }
  expect(failureIn(slips[0])?.content).toMatchObject({
    title: 'Edit: String to replace not found in file.',
    files: ['a.ts'],
  });
  expect(failureIn(missed('c.ts'))?.key).toBe(failureIn(slips[0])?.key);
});

test('an MCP tool fails by its status or by saying so', () => {
  const title = (outcome: object) => failureIn(digestOf('mcp', mcp('db', 'query'), outcome))?.content.title;
  expect(title({ status: 'error', output: 'no table stock' })).toBe('db query failed: no table stock');
  expect(title({ output: 'Error: no table stock' })).toBe('db query failed: no table stock');
  expect(title({ output: 'Error handling is described below.' })).toBeUndefined();
});

test('an MCP look-up that returns something is a discovery', () => {
  const titles = (name: string, output: string) =>
    digestOf('mcp', mcp('wiki', name), { output }).findings.map(({ content }) => content.title);
  expect(titles('search_pages', 'Totals are rounded')).toEqual(['Looked up totals (wiki search_pages)']);
  expect(titles('search_pages', '[]')).toEqual([]);
  expect(titles('delete_page', 'Done')).toEqual([]);
});
