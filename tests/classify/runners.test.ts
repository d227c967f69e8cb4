import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkIn, digestOf, failureIn, ROOT, ran } from '../support/calls.ts';

const FOLDER = new URL('../fixtures/runners/', import.meta.url);

const fixtures = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.txt'))
  .map((file) => {
    const [command = '', status = '', ...lines] = readFileSync(new URL(file, FOLDER), 'utf8').split(/\r?\n/);
    const [name = '', result] = file.split('.');
    return { name, result, command: command.slice(2), exitCode: Number(status.slice(5)), output: lines.join('\n') };
  });
const failing = fixtures.filter(({ result }) => result === 'fail');

/** What each failure's title must say. */
const CAUSES: Record<string, string> = {
  biome: 'debugger statement. (b.js)',
  bun: 'Expected: 5 Received: -1',
  'cargo-build': 'cannot find value `c` in this scope (lib.rs)',
  'cargo-test': 'left: -1 right: 5',
  credo: '@moduledoc tag. (cart.ex)',
  ctest: 'adds_prices failed',
  deno: 'RangeError: wrong total',
  'dotnet-build': "CS0103: The name 'price' does not exist in the current context (Class1.cs)",
  'dotnet-platform': 'Expected to be 5 but found -1',
  'dotnet-test': 'Expected: 5 Actual: -1',
  eslint: 'no-unused-vars (a.js)',
  exunit: 'left: -1 right: 5',
  flake8: "F401 'os' imported but unused (price.py)",
  gcc: 'undeclared',
  'go-build': 'undefined: os (clear.go)',
  'go-test': 'TestAddsPrices failed: got -1, want 5',
  'go-test-verbose': 'TestAddsPrices failed: got -1, want 5',
  'golangci-lint': 'Error return value of `os.Remove` is not checked',
  googletest: 'Expected equality',
  'gradle-build': 'variable price (Cart.java)',
  'gradle-test': 'AssertionFailedError',
  javac: 'variable price (Cart.java)',
  jest: 'Expected: 5 Received: -1',
  maven: 'expected: <5> but was: <-1>',
  'maven-compile': 'variable price (Cart.java)',
  minitest: 'Expected: 5 Actual: -1',
  'mix-compile': 'undefined function add/2',
  mocha: '-1 !== 5',
  mypy: 'Incompatible types in assignment',
  'node-spec': '-1 !== 5',
  'node-tap': 'expected: 5 actual: -1',
  oxlint: 'no-debugger',
  phpstan: 'Undefined variable: $price (Cart.php)',
  phpunit: '-1 is identical to 5',
  playwright: 'Expected: 5 Received: -1',
  prettier: 'not formatted (a.js)',
  pyright: 'not assignable to declared type "int" (price.py)',
  pytest: 'test_adds_prices failed: AssertionError: -1 != 5',
  'pytest-collection': "No module named 'stock'",
  rspec: 'expected: 5 got: -1',
  rubocop: 'Style/FrozenStringLiteralComment',
  ruff: '`os` imported but unused (price.py)',
  tsc: "TS2322: Type 'string' is not assignable to type 'number'. (price.ts)",
  unittest: 'AssertionError: -1 != 5',
  vitest: 'expected -1 to be 5',
  xctest: '("-1") is not equal to ("5")',
};

describe.each(fixtures)('$name, $result', ({ name, result, command, exitCode, output }) => {
  const digests = [
    ran(command, output, exitCode),
    ran(`${command} 2>&1 | tail -200`, output),
    digestOf('Bash', { type: 'shell', command }, { status: 'unknown', output }),
  ];

  test('has one outcome, whether its status is shown, piped away or unknown', () => {
    for (const digest of digests) {
      expect(checkIn(digest)?.passed).toBe(result === 'unstarted' ? undefined : result === 'pass');
      expect(digest.run?.succeeded).toBe(result === 'pass');
      expect(failureIn(digest)?.key).toBe(failureIn(digests[0])?.key);
      expect(failureIn(digest) === undefined).toBe(result === 'pass');
    }
  });

  const check = checkIn(digests[0])?.check;
  if (check?.kind !== 'test' || name === 'pytest-collection') return;
  test('has its counts and its failing test', () => {
    const failures = result === 'fail' ? 1 : 0;
    expect(check.failed_count).toBe(failures);
    // Without -v, Go says nothing of the tests that passed.
    if (name !== 'go-test' || result === 'pass') expect(check.passed_count).toBe(2 - failures);
    expect(check.failing_tests).toEqual(Array(failures).fill(expect.stringMatching(/adds.?prices/i)));
  });
});

test.each(failing)('$name names its cause, in the failure alone', ({ name, command, exitCode, output }) => {
  const digest = ran(command, output, exitCode);
  expect(failureIn(digest)?.content.title).toContain(CAUSES[name]);
  expect(JSON.stringify(checkIn(digest))).not.toContain(CAUSES[name]);
  expect(JSON.stringify(digest)).not.toContain(`${ROOT}/`);
});

test.each(failing)('$name is no failure when its output is only displayed', ({ output }) => {
  for (const command of ['cat ci.log', 'gh run view 7 --log-failed | tail -80', 'docker logs api 2>&1 | tail']) {
    const digest = ran(command, output);
    expect([failureIn(digest), checkIn(digest)]).toEqual([undefined, undefined]);
  }
});

test.each(['[test] ', '@shop/web:test: ', 'packages/web test: ', 'api-1  | ', '#9 1.24 '])(
  'output is read behind the prefix "%s"',
  (prefix) => {
    for (const { output } of failing.filter(({ name }) => ['vitest', 'pytest', 'go-test'].includes(name))) {
      const prefixed = failureIn(ran('make test | cat', output.replace(/^/gm, prefix)));
      expect(prefixed?.key).toBe(failureIn(ran('make test', output, 2))?.key);
    }
  },
);
