import { expect, test } from 'vitest';
import { planChanges } from '../../src/classify/plan/changes.ts';
import { foldPlan } from '../../src/classify/plan/fold.ts';

const call = (action, output = '', status = 'ok') => ({
  id: 'call',
  tool: 'Tool',
  action,
  outcome: { status, output },
});
const tasks = (whole, ...steps) => call({ type: 'tasks', whole, steps });
const edit = (path, change, diff) => call({ type: 'edit', edits: [{ path, change, diff }] });
const prints = (output) => call({ type: 'shell', command: 'report' }, output);
const planOf = (...calls) => foldPlan(calls.flatMap(planChanges)).map(({ item, status }) => `${item}: ${status}`);

test('a whole list replaces the one before', () => {
  const step = (item, status) => ({ key: item, item, status });
  const first = tasks(true, step('Parse', 'in_progress'), step('Print', 'pending'));
  expect(planOf(first, tasks(true, step('Parse', 'completed')))).toEqual(['Parse: completed']);
});

test('tasks are changed by key, and keep their text and their place', () => {
  expect(
    planOf(
      ...['Parse', 'Print', 'Ship'].map((item, index) => tasks(false, { key: `${index}`, item })),
      tasks(false, { key: '0', status: 'completed' }),
      tasks(false, { key: '1', status: 'removed' }),
      tasks(false, { key: 'never seen', status: 'completed' }),
    ),
  ).toEqual(['Parse: completed', 'Ship: pending']);
});

test('a call that failed changes nothing', () => {
  expect(planOf(call({ type: 'shell', command: 'report' }, 'P1-002: done', 'error'))).toEqual([]);
});

test('the boxes of a plan file are ticked, removed and deleted with it', () => {
  const written = edit('docs/PLAN.md', 'create', '+# Plan\n+- [ ] **Parse**\n+- [ ] Print\n+1. [~] Ship');
  const ticked = edit('docs/PLAN.md', 'update', '-- [ ] **Parse**\n-- [ ] Print\n+- [x] **Parse**');
  expect(planOf(written, ticked)).toEqual(['Parse: completed', 'Ship: in_progress']);
  expect(planOf(written, edit('docs/PLAN.md', 'delete', ''))).toEqual([]);
});

test('another document is a plan only once a box in it is ticked', () => {
  expect(planOf(edit('.github/pull_request_template.md', 'create', '+- [ ] Tests added'))).toEqual([]);
  expect(planOf(edit('release.md', 'update', '-- [ ] Tag\n+- [x] Tag\n - [ ] Publish'))).toEqual([
    'Tag: completed',
    'Publish: pending',
  ]);
  expect(planOf(edit('plan.test.ts', 'update', '-- [ ] Tag\n+- [x] Tag'))).toEqual([]);
});

test.each([
  ['P1-002: done', ['P1-002: completed']],
  [
    'P1-002 COMPLETE\r\nP1-003 - in progress, P2-1: pending',
    ['P1-002: completed', 'P1-003: in_progress', 'P2-1: pending'],
  ],
  ['| PAY-17 | Done |', ['PAY-17: completed']],
  ['✅ PAY-17 paging', ['PAY-17: completed']],
  ['P1-002 COMPLETELY broken', []],
  ['P1-002: complete rewrite needed', []],
  ['P1-002 is not done', []],
  ['P1-002 done?', []],
  ['P1-002\ndone', []],
  ['SHA-256: done', []],
])('reads the references in %j', (output, expected) => {
  expect(planOf(prints(output))).toEqual(expected);
});

test('a reference in source code is only text', () => {
  expect(planOf(call({ type: 'read', path: 'src/report.ts' }, 'P1-002: done'))).toEqual([]);
  expect(planOf(call({ type: 'read', path: 'STATUS.md' }, 'P1-002: done'))).toEqual(['P1-002: completed']);
});

test('a reference moves the item that it names', () => {
  const listed = tasks(false, { key: '1', item: 'P1-002 Page the list' });
  expect(planOf(listed, prints('P1-002: done'))).toEqual(['P1-002 Page the list: completed']);
});

test('a long plan drops its oldest completed items first', () => {
  const done = Array.from({ length: 150 }, (_, n) =>
    tasks(false, { key: `${n}`, item: `Step ${n}`, status: 'completed' }),
  );
  const plan = planOf(tasks(false, { key: 'open', item: 'Ship' }), ...done);
  expect(plan).toHaveLength(100);
  expect(plan.slice(0, 2)).toEqual(['Ship: pending', 'Step 51: completed']);
});
