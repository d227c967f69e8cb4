import { describe, expect, test } from 'vitest';
import { decisionsInCall } from '../../src/classify/decisions/in-call.ts';
import { decisionsInResponse } from '../../src/classify/decisions/in-response.ts';

const call = (action, status = 'ok') => ({ id: 'call', tool: 'Tool', action, outcome: { status, output: '' } });
const said = (findings) => findings.map(({ content }) => [content.choice, content.reason]);
const inCommit = (text, status = 'ok') =>
  decisionsInCall(call({ type: 'shell', command: 'git commit' }, status), [{ kind: 'commit', text }]);
const inEdit = (path, diff) => decisionsInCall(call({ type: 'edit', edits: [{ path, change: 'update', diff }] }), []);
const added = (text) => text.replace(/^/gm, '+');

describe('a commit or pull request', () => {
  test.each([
    ['Use a queue instead of cron because runs\noverlap.', 'Use a queue instead of cron', 'runs overlap.'],
    [
      'Page the list\n\n- Store cursors rather than offsets to avoid skipped rows\n- Add tests',
      'Store cursors rather than offsets',
      'to avoid skipped rows',
    ],
    [
      'We chose SQLite over Postgres. There is only one writer.',
      'We chose SQLite over Postgres',
      'There is only one writer.',
    ],
    ['Went with polling: the proxy drops idle sockets.', 'Went with polling', 'the proxy drops idle sockets.'],
    [
      'Switch from moment to date-fns since it can be tree-shaken.',
      'Switch from moment to date-fns',
      'it can be tree-shaken.',
    ],
    [
      'Keep `v1` rather than upgrading. This avoids a migration.',
      'Keep v1 rather than upgrading',
      'This avoids a migration.',
    ],
    [
      'Instead of a lock, use a version column (because readers never wait).',
      'Instead of a lock, use a version column',
      'readers never wait.',
    ],
    [
      'We considered Redis but kept the table, as it needs no server.',
      'We considered Redis but kept the table',
      'it needs no server.',
    ],
    [
      'Decision: one schema per tenant\nReason: restores stay separate',
      'one schema per tenant',
      'restores stay separate',
    ],
    ['We decided to drop IE support because of its cost.', 'We decided to drop IE support', 'because of its cost.'],
    [
      'Cents are stored as integers rather than floats because sums must be exact.',
      'Cents are stored as integers rather than floats',
      'sums must be exact.',
    ],
    ['Runs overlap, so we use a queue instead of cron.', 'we use a queue instead of cron', 'Runs overlap'],
    ['Cursors chosen over offsets since rows move.', 'Cursors chosen over offsets', 'rows move.'],
    ['## Why a queue instead of cron?\n\nRuns overlap.', 'a queue instead of cron', 'Runs overlap.'],
    ['- **A lock table.** Rejected: it blocks readers.', 'Rejected: A lock table', 'it blocks readers.'],
  ])('states a choice: %s', (text, choice, reason) => {
    expect(said(inCommit(text))).toEqual([[choice, reason]]);
  });

  test.each([
    ['Use Vite instead of webpack for the admin', 'webpack took a minute to start.'],
    ['Switch from Redis to SQLite', 'Redis needs a server, so SQLite is simpler.'],
    ['Keep carts in cookies', 'We considered a table, but it would need sweeping.'],
    ['Decided to vendor the parser', 'The parser has no maintainer.'],
    ['Redis statt Memcached verwenden', 'Memcached vergisst alles beim Neustart.'],
  ])('has its choice in the subject and its reason in the body: %s', (subject, body) => {
    const [[choice, reason]] = said(inCommit(`store: ${subject}\n\n${body}\n\nSigned-off-by: Dev`));
    expect([subject.toLowerCase().includes(choice.toLowerCase()), reason]).toEqual([true, body]);
  });

  test.each([
    ['Replace moment with dayjs because it is smaller', 'it is smaller'],
    ['Migrate from npm to pnpm since installs are slow', 'installs are slow'],
    ['改用 SQLite 而不是 MySQL，因为只有一个用户', '只有一个用户'],
    ['利用者が一人なので、MySQL ではなく SQLite を使う', '利用者が一人'],
    ['SQLite statt MySQL verwenden, weil es keinen Server braucht', 'es keinen Server braucht'],
    ["Utiliser SQLite au lieu de MySQL parce qu'il suffit", 'il suffit'],
    ['Usar SQLite en lugar de MySQL porque no necesita servidor', 'no necesita servidor'],
    ['We decided to use SQLite. It needs no server.', 'It needs no server.'],
  ])('gives the reason of %s', (text, reason) => {
    expect(inCommit(text).map(({ content }) => content.reason)).toEqual([reason]);
  });

  test.each([
    'fix: use bytes instead of characters\n\nCounting characters cut the last line.',
    'Switch from Redis to SQLite\n\nUpdate the Redis tests.\n\nCo-Authored-By: Dev',
    'Replace the magic number with a constant\n\nThe number was repeated.',
    'Replace countRows with countItems\n\ncountRows no longer exists.',
    'Devolver 404 en lugar de 500 porque el usuario no existe',
    '返回 404 而不是 500，因为用户不存在',
    'Use a queue instead of cron',
    'Retry the upload because the proxy drops it',
    'Return 404 instead of crashing, so the client can retry',
    'The parser was using bytes instead of characters because of a cast.',
    'We could use a queue instead of cron because runs overlap.',
    'Fix the decision tree: it picked the wrong leaf because of rounding',
    '## Why does it hang instead of failing?\n\nNo timeout is set.',
    'Uploads are rejected because they are too large.',
    'Picked up the new schema because the old one is gone',
    '```\nWe chose tabs because they are shorter.\n```',
    '> We chose tabs because they are shorter.',
  ])('states none: %s', (text) => {
    expect(inCommit(text)).toEqual([]);
  });

  test.each(['error', 'refused'])('records nothing when the call ends as %s', (status) => {
    expect(inCommit('We chose tabs because they are shorter.', status)).toEqual([]);
  });
});

describe('a document', () => {
  const RECORD =
    '# 7. Tenants\n\n## Context\n\nRestores must not touch other tenants.\n\n## Decision\n\nEach tenant gets its own schema.';

  test('that is a design record gives its decision, with its context as the reason', () => {
    const findings = inEdit('docs/adr/7.md', added(RECORD));
    expect(said(findings)).toEqual([['Each tenant gets its own schema', 'Restores must not touch other tenants.']]);
    expect(findings[0].content.files).toEqual(['docs/adr/7.md']);
  });

  test.each([
    'We decided to use SQLite.\n\nIt needs no server.',
    '## Decision\n\nWe will use SQLite.\n\n## Consequences\n\nIt needs no server.',
  ])('gives a reason that stands apart from the choice %#', (text) => {
    expect(said(inEdit('DESIGN.md', added(text)))).toEqual([
      [expect.stringContaining('SQLite'), 'It needs no server.'],
    ]);
  });

  test('gives the rows of a table of decisions', () => {
    const table = '## Design decisions\n\n| Decision | Why |\n|---|---|\n| UTC only | Offices span zones |';
    expect(said(inEdit('DESIGN.md', added(table)))).toEqual([['UTC only', 'Offices span zones']]);
  });

  test.each([
    '### Decision 2: Keep sessions in memory\n\nSockets are pinned to one server.',
    '### Decision 2: Memory vs Redis\n**Chosen:** Keep sessions in memory\n**Why:** Sockets are pinned to one server.',
    '**Decision**: Keep sessions in memory\n\n**Rationale**:\n- Sockets are pinned to one server.',
  ])('gives a decision under a label %#', (text) => {
    expect(said(inEdit('DESIGN.md', added(text)))).toEqual([
      ['Keep sessions in memory', 'Sockets are pinned to one server.'],
    ]);
  });

  test('gives only what was added', () => {
    const diff = ' ## Decisions\n - Tabs: they are shorter\n-- Floats: they are fast\n+- Integers: sums are exact';
    expect(said(inEdit('DESIGN.md', diff))).toEqual([['Integers', 'sums are exact']]);
  });

  test.each(['src/tenants.ts', '/home/kim/.claude/plans/draft.md'])('is not %s', (path) => {
    expect(inEdit(path, added(RECORD))).toEqual([]);
  });
});

describe('a response', () => {
  test('gives the choices made, a few at most, under keys that are positions', () => {
    const text = [1, 2, 3, 4, 5, 6].map((n) => `- I went with **index ${n}** because it is small.`).join('\n');
    const findings = decisionsInResponse(text);
    expect(findings.map(({ key }) => key)).toEqual(['decision-0', 'decision-1', 'decision-2', 'decision-3']);
    expect(findings[0].content).toMatchObject({
      type: 'decision',
      title: 'I went with index 1',
      reason: 'it is small.',
    });
  });

  test.each([
    'Use a queue instead of cron because runs overlap.',
    "I'd go with a queue because runs overlap.",
    'Should we go with a queue, since we chose Redis because it is there?',
    'Let me use grep instead of the index since it is stale.',
    'If we chose a queue because of that, runs would not overlap.',
  ])('only advises, asks or narrates: %s', (text) => {
    expect(decisionsInResponse(text)).toEqual([]);
  });
});

test('each answered question is a decision', () => {
  const answers = [
    { question: 'Which store?', answer: 'SQLite (Recommended)', reason: 'One file', alternatives: ['Postgres'] },
    { question: 'Keep the old route?', answer: 'No', alternatives: [] },
  ];
  const findings = decisionsInCall(call({ type: 'question', answers }), []);
  expect(findings.map(({ content }) => content.title)).toEqual(['Which store? → SQLite', 'Keep the old route? → No']);
  expect(findings[0].content).toMatchObject({ choice: 'SQLite', reason: 'One file' });
  expect(findings[0].content.detail).toContain('Not chosen: Postgres');
});

test('a plan is a decision once it is approved', () => {
  const action = {
    type: 'plan',
    text: `# Plan: Page the list\n\n## Context\n\nIt times out.\n\n${'- A step\n'.repeat(500)}`,
  };
  const [{ content }] = decisionsInCall(call(action), []);
  expect(content).toMatchObject({
    title: 'Approved plan: Page the list',
    choice: 'Page the list',
    reason: 'It times out.',
  });
  expect(content.detail.length).toBeLessThanOrEqual(1200);
  expect(decisionsInCall(call(action, 'refused'), [])).toEqual([]);
});

test('an MCP tool records what it writes, and not what it looks for', () => {
  const input = JSON.stringify({ fields: { body: 'Paging\n\nWe chose cursors because offsets skip rows.' } });
  const use = (name) => said(decisionsInCall(call({ type: 'mcp', server: 'tracker', name, input }), []));
  expect(use('createIssue')).toEqual([['We chose cursors', 'offsets skip rows.']]);
  expect(use('search_issues')).toEqual([]);
});
