import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fileKindOf } from '../../src/classify/edits/file-kind.ts';
import { editFindings } from '../../src/classify/edits/findings.ts';
import { editPurpose } from '../../src/classify/edits/purpose.ts';

const CHANGE = '-  return total;\n+  return round(total, 2);';
const update = (diff = CHANGE, path = 'src/totals.ts') => ({ path, change: 'update', diff });
const create = (path, diff = '+export function sum() {}') => ({ path, change: 'create', diff });
const contentOf = (...edits) => editFindings(edits)[0].content;

const says = (said) => ({ kind: 'response', said, findings: [] });
const asks = (said) => ({ kind: 'prompt', said, findings: [] });
const edits = (edit) => ({ kind: 'call', findings: editFindings([edit]) });
const finding = (content) => ({ content: { title: '1 test failed', detail: '', files: [], ...content } });
const checks = (passed) => ({
  kind: 'call',
  run: { families: ['test'], succeeded: passed },
  findings: [finding({ type: 'vr_check', passed }), ...(passed ? [] : [finding({ type: 'failed_attempt' })])],
});
const slips = {
  kind: 'call',
  run: { families: ['Edit'], succeeded: false },
  findings: [finding({ type: 'failed_attempt', slip: true })],
};

function purposeOf(edit, ...before) {
  const prompt = before.findLast(({ kind }) => kind === 'prompt')?.said ?? null;
  return editPurpose(editFindings([edit])[0], { before, prompt });
}

test.each([
  ['src/totals.py', 'source'],
  ['Billing\\Invoice.cs', 'source'],
  ['src/contest.go', 'source'],
  ['totals_test.go', 'test'],
  ['Billing/InvoiceTests.cs', 'test'],
  ['tests/fixtures/rows.json', 'config'],
  ['vite.config.ts', 'config'],
  ['requirements.txt', 'config'],
  ['CMakeLists.txt', 'config'],
  ['Dockerfile', 'config'],
  ['docs/paging.md', 'docs'],
  ['/tmp/probe.py', 'scratch'],
])('%s is %s', (path, kind) => {
  expect(fileKindOf(path)).toBe(kind);
});

describe('the purpose of an edit', () => {
  test.each([
    ['nothing known', 'file_change', update(), []],
    ['a new source file', 'feature', create('src/sum.ts'), []],
    [
      'a new test file, during a fix',
      'feature',
      create('tests/sum.test.ts'),
      [asks('Fix the rounding'), checks(false)],
    ],
    [
      'a new file for extracted code',
      'refactor',
      create('src/sum.ts'),
      [asks('Refactor the totals'), says('Extract the sum:')],
    ],
    ['new configuration', 'file_change', create('tsconfig.json'), []],
    ['a moved file', 'refactor', { path: 'a.go', movedTo: 'b.go', change: 'move', diff: '' }, []],
    ['a failing check', 'bugfix', update(), [checks(false)]],
    [
      'a check that passes again',
      'file_change',
      update(),
      [checks(false), says('Let me fix it.'), checks(true), says('Next, the footer.')],
    ],
    [
      'a failure before the last request',
      'file_change',
      update(),
      [checks(false), asks('Leave that, and show totals in the footer')],
    ],
    ['a failure before a go-ahead', 'bugfix', update(), [checks(false), asks('yes please')]],
    ['a slip with a tool', 'file_change', update(), [slips]],
    ['an announced fix', 'bugfix', update(), [says('The total is rounded too early. Let me fix that:')]],
    ['word that all is well', 'file_change', update(), [says('No failures. On to the footer:')]],
    ['a requested fix', 'bugfix', update(), [asks('The total is wrong for refunds')]],
    ['a fix requested in Chinese', 'bugfix', update(), [asks('修复退款的合计')]],
    [
      'an import that serves a fix',
      'bugfix',
      update("+import { round } from './round';"),
      [says('Fixing the total.'), edits(update()), says('Now the import:')],
    ],
    [
      'a test added during a fix',
      'file_change',
      update("+test('refunds', () => {", 'sum.test.ts'),
      [asks('Fix the total')],
    ],
    ['a document during a fix', 'file_change', update(CHANGE, 'README.md'), [checks(false), says('Fix the typo:')]],
    ['a corrected comment', 'file_change', update('-// Sums\n+// Rounds'), [says('Fix the comment:')]],
    ['a silenced warning', 'bugfix', update('+// eslint-disable-next-line no-console'), []],
    ['an announced refactoring', 'refactor', update(), [says('Now simplify the total:')]],
    ['a rename', 'refactor', update('-let sum = 0;\n-use(sum);\n+let total = 0;\n+use(total);'), []],
  ])('with %s is %s', (_, type, edit, before) => {
    expect(purposeOf(edit, ...before).type).toBe(type);
  });

  test('is no fix if it only adds code that the failure does not ask for', () => {
    const addition = update('+def greet(user):\n+    return send(user)', 'mail.py');
    const missing = checks(false);
    missing.findings[1].content.detail = "NameError: name 'greet' is not defined";
    expect(purposeOf(addition, checks(false)).type).toBe('file_change');
    expect(purposeOf(addition, missing).type).toBe('bugfix');
  });

  test('names its strongest clue', () => {
    expect(purposeOf(update(), asks('Fix it'), checks(false))).toMatchObject({
      rule: 'edit-after-failure',
      evidence: 'follows a failed check',
    });
  });
});

describe('the title of an edit', () => {
  test.each([
    [create('src/sum.ts'), 'Create src/sum.ts with sum'],
    [update('+func (l *Ledger) Close() error {', 'ledger.go'), 'Add Close to ledger.go'],
    [update('+public async Task<int> CountAsync(string id)', 'Rows.cs'), 'Add CountAsync to Rows.cs'],
    [update('-def old_total():\n-    pass', 'sum.py'), 'Remove old_total from sum.py'],
    [update(` function total() {\n${CHANGE}`), 'Change total in src/totals.ts'],
    [update('+## Paging', 'README.md'), 'Add "Paging" to README.md'],
    [update(), 'Edit src/totals.ts: return round(total, 2);'],
    [update('-}\n-log(total);'), 'Remove from src/totals.ts: log(total);'],
    [update(''), 'Edit src/totals.ts'],
    [update('-<<<<<<< HEAD\n a\n-=======\n-b\n->>>>>>> main'), 'Resolve a merge conflict in src/totals.ts'],
    [
      update(`-${'lead + '.repeat(12)}price;\n+${'lead + '.repeat(12)}price * count;`),
      'Edit src/totals.ts: …lead + lead + lead + price * count;',
    ],
  ])('comes from its diff %#', (edit, title) => {
    expect(contentOf(edit).title).toBe(title);
  });

  test('and its diff show a change that lies far into a line', () => {
    const start = 'lead + '.repeat(40);
    const { detail } = contentOf(update(`-${start}price;\n+${start}price * count;`));
    expect(detail.split('\n')).toEqual([
      expect.stringMatching(/^-….* price;$/),
      expect.stringMatching(/^\+….* count;$/),
    ]);
  });

  test('comes from what was announced, if that says more and was said of this file', () => {
    const announced = says('Good. Now let me round the total to whole cents:');
    expect(purposeOf(update(), announced).title).toBe('Round the total to whole cents (totals.ts)');
    expect(purposeOf(update(), announced, edits(update(CHANGE, 'other.ts'))).title).toBe(contentOf(update()).title);
    expect(purposeOf(update(), says('Let me fix that for you now:')).title).toBe(contentOf(update()).title);
    expect(purposeOf(update(), says('Let me read the rest of the file:')).title).toBe(contentOf(update()).title);
  });
});

describe('the finding of an edit', () => {
  test('is one for all its files, and the code speaks for them', () => {
    const findings = editFindings([update('+Paging.', 'README.md'), create('src/page.ts')], 'apply');
    expect(findings).toHaveLength(1);
    expect(findings[0].content).toMatchObject({
      type: 'feature',
      files: ['src/page.ts', 'README.md'],
      command: 'apply',
    });
  });

  test('shows what replaced a long removal', () => {
    expect(contentOf(update(`${'-an old line of code\n'.repeat(3000)}+the new line`)).detail).toContain(
      '+the new line',
    );
  });

  test('never holds a whole new file', () => {
    expect(contentOf(create('a.ts', '+one\n+two\n+three')).detail).toBe('+one\n+two\n…');
  });

  test('is bounded', () => {
    const line = fc
      .tuple(fc.constantFrom('+', '-', ' '), fc.string({ unit: 'grapheme', size: 'medium' }))
      .map((parts) => parts.join(''));
    const edit = fc.record({
      path: fc.string({ minLength: 1, maxLength: 400, size: 'max' }),
      change: fc.constantFrom('create', 'update', 'delete', 'move'),
      diff: fc.array(line, { size: 'medium' }).map((lines) => lines.join('\n')),
    });
    fc.assert(
      fc.property(fc.array(edit, { minLength: 1, maxLength: 6 }), (some) => {
        const { title, detail } = contentOf(...some);
        expect(detail.length).toBeLessThanOrEqual(1200);
        expect(title.length).toBeLessThanOrEqual(160);
        expect((title + detail).isWellFormed()).toBe(true);
      }),
      { seed: 1, numRuns: 50 },
    );
  });
});
