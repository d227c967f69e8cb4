import { describe, expect, test } from 'vitest';
import { attemptsOf, fixOf } from '../../src/classify/failures/fix.ts';
import { type Failed, resolves } from '../../src/classify/failures/resolution.ts';
import type { CallDigest, Step } from '../../src/memory/steps.ts';
import { edited, failureIn, NO_UPSTREAM, pytest, ran, tsc } from '../support/calls.ts';

const GO_FAILURE = '--- FAIL: TestTotal (0.00s)\n    a_test.go:9: got 1\nFAIL\texample.com/shop/cart/tax\t0.1s';

const step = (digest: CallDigest, index = 99) => ({ ...digest, kind: 'call', subject: `call-${index}` }) as Step;
const failed = (digest: CallDigest) => ({ run: digest.run, content: failureIn(digest)?.content }) as Failed;

describe('what resolves a failure', () => {
  const cases: [CallDigest, Record<string, boolean>, string?][] = [
    [
      ran('pytest tests/test_cart.py', pytest('test_total'), 1),
      {
        'uv run pytest -q': true,
        'pytest tests': true,
        'pytest tests/test_cart.py::test_total': true,
        'pytest -k "tax or total"': true,
        'pytest tests/test_tax.py': false,
        'pytest tests/test_cart.py::test_empty': false,
        'pytest -k "not total"': false,
        'pytest -m slow': false,
        'pytest --markers': false,
        'cd /srv/other && pytest -k total': false,
        'npm test': false,
        'ruff check': false,
        'git stash && pytest && git stash pop': false,
      },
    ],
    [
      ran('go test -tags=db ./...', GO_FAILURE, 1),
      {
        'go test -tags db ./cart/...': true,
        'cd cart/tax && go test -tags=db': true,
        'go test ./cart/tax -run ^TestTotal$': true,
        'go test -tags=db ./cart': false,
        'go test ./...': false,
        'go build ./...': false,
        'go test -c -tags=db ./cart/tax': false,
      },
    ],
    [ran('go build ./cart', 'cart/a.go:3:1: undefined: price', 1), { 'go test ./...': true, 'go build ./tax': false }],
    [
      ran('npm run typecheck', tsc('src/cart.ts', 'price'), 2),
      {
        'npx tsc --noEmit': true,
        'npx tsc | grep cart': true,
        'npx tsc | grep stock.ts': false,
        'npm run lint': false,
      },
    ],
    [
      ran('cargo test', 'test cart::total ... FAILED', 101),
      {
        'cargo test': true,
        'cargo test --doc': false,
        'cargo test --bin cli': false,
        'cargo test -- --ignored': false,
      },
    ],
    [
      ran('cargo test', 'test cart::total ... FAILED\nerror: test failed, to rerun pass `-p shop --lib`', 101),
      {
        'cargo test --lib': true,
        'cargo test -p shop --lib': true,
        'cargo test -p tax': false,
        'cargo test --doc': false,
      },
    ],
    [
      ran('cargo test', 'test total ... FAILED\nerror: test failed, to rerun pass `--test checkout`', 101),
      { 'cargo test --test checkout': true, 'cargo test --lib': false },
    ],
    [
      ran('GOOS=plan9 go build ./...', 'cart/a.go:3:1: undefined: price', 1),
      { 'GOOS=plan9 go build -v ./...': true, 'go build ./...': false, 'GOOS=linux go build ./...': false },
    ],
    [ran('cd /tmp/probe && go build', './a.go:3:1: undefined: price', 1), { 'go test ./...': false }],
    [ran('go build', './a.go:3:1: undefined: price', 1), { 'go test ./...': true }],
    [ran('cargo test --doc', 'test src/a.rs - total ... FAILED', 101), { 'cargo test --doc -q': true }],
    [ran('go test ./...', GO_FAILURE, 1), { 'go test -short ./...': false }],
    [
      ran('npx jest', 'FAIL src/cart.test.ts\n● cart › total', 1),
      { 'npx jest --onlyChanged': false, 'npx jest --shard=1/2': false, 'npx jest --testPathPattern=tax': false },
    ],
    [ran('npm run test:e2e', 'Error: no browser', 1), { 'npm run test:e2e': true, 'npm run test:unit': false }],
    [ran('pytest', 'bash: pytest: command not found', 127), { 'python3 -m pytest tests': true }],
    [ran('pnpm install', 'bash: pnpm: command not found', 127), { 'npm ci': true, 'npm run deploy': false }],
    [ran('python seed.py', "KeyError: 'price'", 1), { 'uv run python3 seed.py': true, 'python report.py': false }],
    [ran('git push', NO_UPSTREAM('tax'), 128), { 'git push -u origin tax': true, 'git pull': false }],
    [
      ran('git merge dev', 'CONFLICT (content): Merge conflict in a.ts', 1),
      { 'git add a.ts && git commit --no-edit': true, 'git merge --abort': false },
    ],
    [
      ran('git commit -m Tax', `${tsc('a.ts', 'price')}\nhusky - pre-commit script failed (code 2)`, 1),
      { 'git commit -m "Add tax"': true, 'npx tsc': true, 'git commit --no-verify -m Tax': false },
    ],
  ];

  describe.each(cases.map(([digest, later]) => ({ command: digest.run?.command, digest, later })))(
    '$command',
    ({ digest, later }) => {
      test.each(Object.entries(later))('then %s: %s', (command, expected) => {
        const passed = step(ran(command));
        expect(resolves(failed(digest), passed)).toBe(expected);
        // Only steps that share a family are ever asked about.
        if (expected) expect(passed.run?.families.some((family) => digest.run?.families.includes(family))).toBe(true);
      });
    },
  );

  test('one check of a line may pass while another fails', () => {
    const later = step(ran('ruff check && pytest', `All checks passed!\n${pytest('test_total')}`, 1));
    expect(resolves(failed(ran('ruff check', 'a.py:1:1: F401 unused', 1)), later)).toBe(true);
    expect(resolves(failed(ran('pytest', pytest('test_tax'), 1)), later)).toBe(false);
  });

  test.each([
    ['Applied 2 changes', true],
    ['Zugriff verweigert um 10:45:01', false],
    ['the database refused us\nsee the manual', false],
  ])('with its status hidden, a command that prints %j: %s', (output, expected) => {
    const failure = failed(ran('./migrate', 'Start\nZugriff verweigert um 09:12:44', 1));
    expect(resolves(failure, step(ran('./migrate 2>&1 | tail', output)))).toBe(expected);
    expect(resolves(failure, step(ran('./migrate', output)))).toBe(true);
  });

  test('a run of no tests resolves nothing', () => {
    const later = ran('go test ./...', 'ok  \texample.com/shop/cart/tax\t0.1s [no tests to run]');
    expect(resolves(failed(ran('go test ./...', GO_FAILURE, 1)), step(later))).toBe(false);
  });
});

describe('the fix', () => {
  const mended = (failure: CallDigest, between: CallDigest[], passed: CallDigest) => {
    const { fix, attempts } = fixOf(failed(failure), between.map(step), step(passed));
    const ids = (changes: { tool_use_id: string }[]) => changes.map(({ tool_use_id }) => Number(tool_use_id.slice(5)));
    return { fix, chosen: fix && ids(fix.changes), attempts: ids(attempts) };
  };
  const failing = ran('pytest', pytest('test_total'), 1);
  const repair = edited('cart.py', '-return a - b\n+return a + b');

  test('is the edit to the code, with its diff, and not notes or other commands', () => {
    const { fix, chosen } = mended(failing, [edited('NOTES.md', '+Later'), repair, ran('ruff format')], ran('pytest'));
    expect(chosen).toEqual([1]);
    expect(fix?.changes[0]).toMatchObject({ files: ['cart.py'], diff: expect.stringContaining('+return a + b') });
  });

  test('leaves out new code that nothing calls', () => {
    const addition = edited('mail.py', '+def rounded(n):\n+    return round(n)');
    expect(mended(failing, [addition, repair], ran('pytest')).chosen).toEqual([1]);
    const caller = edited('cart.py', '-return a\n+return rounded(a)');
    expect(mended(failing, [addition, caller], ran('pytest')).chosen).toEqual([0, 1]);
  });

  test('is null when a test passes with nothing changed', () => {
    expect(mended(failing, [], ran('pytest -k total')).fix).toBeNull();
    expect(mended(ran('go test -v | tail -1', 'FAIL'), [], ran('go test')).fix).toBeNull();
  });

  test('leaves out an edit that was taken back, which is an attempt', () => {
    const between = [edited('cart.py', '-x = 1\n+x = 2'), edited('cart.py', '-x = 2\n+x = 1'), repair];
    expect(mended(failing, between, ran('pytest'))).toMatchObject({ chosen: [2], attempts: [0] });
  });

  test('of a compile error is where the error points', () => {
    const between = [edited('src/other.ts', '+const a = 1;'), edited('src/cart.ts', '+const price = 2;')];
    expect(mended(ran('tsc', tsc('src/cart.ts', 'price'), 2), between, ran('tsc')).chosen).toEqual([1]);
  });

  test('stops at the run that showed the failure gone', () => {
    const between = [repair, ran('pytest', pytest('test_tax'), 1), edited('cart.py', '+RATE = 2')];
    expect(mended(failing, between, ran('pytest')).chosen).toEqual([0]);
  });

  test('may be made in the call that passes', () => {
    expect(mended(failing, [], ran("sed -i 's/a - b/a + b/' cart.py && pytest")).chosen).toEqual([99]);
  });

  test('may be a command that prepared the ground', () => {
    const missing = ran('python seed.py', "ModuleNotFoundError: No module named 'yaml'", 1);
    const { fix } = mended(missing, [ran('git add -A'), ran('pip install pyyaml')], ran('python seed.py'));
    expect(fix?.summary).toBe('Ran pip install pyyaml');
  });

  test.each([
    ['Error: listen EPERM: operation not permitted 127.0.0.1:80', 'mkdir -p logs', false],
    ['Error: listen EPERM: operation not permitted 127.0.0.1:80', 'npm install', false],
    ['Error: connect ECONNREFUSED', 'db-setup --version', false],
    ['Error: connect ECONNREFUSED', 'touch notes', false],
    ['Error: connect ECONNREFUSED', 'docker compose up -d', true],
    ['Error: ENOENT, open logs/today', 'mkdir -p logs', true],
  ])('of %j is %j: %s', (error, command, expected) => {
    const { fix } = mended(ran('node server.js', error, 1), [ran(command)], ran('node server.js'));
    expect(fix !== null).toBe(expected);
  });

  test('of a refusal by the machine is not whatever was edited meanwhile', () => {
    const refused = ran('pytest', pytest('test_total', 'PermissionError: Operation not permitted'), 1);
    expect(mended(refused, [repair], ran('pytest')).fix).toBeNull();
  });

  test('is not an edit to other tests, or to the settings of tools', () => {
    const others = ['tests/test_tax.py', '.github/release.py'].map((path) => edited(path, '-a = 1\n+a = 2'));
    expect(mended(failing, [...others, edited('tests/conftest.py', '+a = 2')], ran('pytest')).chosen).toEqual([2]);
    const inGo = ['stock/a_test.go', 'cart/tax/b_test.go'].map((path) => edited(path, '-a := 1\n+a := 2'));
    expect(mended(ran('go test ./...', GO_FAILURE, 1), inGo, ran('go test ./...')).chosen).toEqual([1]);
  });

  test('takes more evidence once the work has moved on', () => {
    const broken = ran('tsc', tsc('src/cart.ts', 'price'), 2);
    const otherWork = Array.from({ length: 11 }, () => ran('node report.js'));
    const [vague, exact] = ['+const tax = 2;', '+const price = 2;'].map((diff) => edited('src/cart.ts', diff));
    expect(mended(broken, [...otherWork, vague as CallDigest], ran('tsc')).fix).toBeNull();
    expect(mended(broken, [...otherWork, exact as CallDigest], ran('tsc')).chosen).toEqual([11]);
    expect(mended(failing, [ran('git commit --no-verify -m Tax'), repair], ran('pytest')).fix).toBeNull();
    const sessions = [step(ran('ls')), { ...step(repair), sessionId: 'later' }];
    expect(fixOf(failed(failing), sessions, step(ran('pytest'))).fix).toBeNull();
  });

  test('comes after the last run that still had the complaint', () => {
    const complaint = tsc('src/cart.ts', 'price');
    const again = ran('tsc', `${tsc('src/cart.ts', 'tax')}\n${complaint}`, 2);
    const between = [edited('src/cart.ts', '+use(tax);'), again, edited('src/cart.ts', '+import "./globals";')];
    expect(mended(ran('tsc', complaint, 2), between, ran('tsc')).chosen).toEqual([2]);
  });

  test('may be the command that worked instead', () => {
    const { fix } = mended(
      ran('git push', NO_UPSTREAM('tax'), 128),
      [repair],
      ran('git push -u origin tax 2>&1 | tail'),
    );
    expect(fix).toMatchObject({ command: 'git push -u origin tax', changes: [] });
  });

  test('stays small however much was changed', () => {
    const between = Array.from({ length: 60 }, (_, index) => edited('cart.py', `+rate_${index} = 1\n`.repeat(300)));
    const { fix } = mended(failing, between, ran('pytest'));
    expect(fix?.changes).toHaveLength(4);
    expect(JSON.stringify(fix).length).toBeLessThan(4500);
  });

  test('changes before the same failure are attempts', () => {
    const attempts = attemptsOf(failed(failing), [repair, edited('NOTES.md', '+Later')].map(step));
    expect(attempts.map(({ files }) => files)).toEqual([['cart.py']]);
  });
});
