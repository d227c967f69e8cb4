import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { messagesIn } from '../../src/classify/shell/messages.ts';
import { parseShell } from '../../src/classify/shell/parse.ts';
import { checkIn, digestOf, failureIn, findingIn, placeAt, ROOT, ran } from '../support/calls.ts';

const GO_FAILURE = '--- FAIL: TestTotal (0.00s)\n    cart_test.go:9: got 1, want 5\nFAIL\nFAIL\texample.com/shop\t0.1s';
const TYPE_ERROR = "src/cart.ts(3,7): error TS2304: Cannot find name 'price'.";

describe('which commands are checks', () => {
  test.each([
    ['CI=1 timeout 60 npx --yes vitest@4 run', 'test', 'vitest'],
    ['uv run --with pytest-xdist python3.12 -m pytest -x', 'test', 'pytest'],
    ['docker compose -f ci.yml run --rm -e CI=1 api bundle exec rspec', 'test', 'rspec'],
    ["bash -lc 'cd api && cargo +nightly clippy'", 'lint', 'cargo clippy'],
    ['pnpm --filter web run test:unit', 'test', 'pnpm test:unit'],
    ['yarn workspace web tsc --noEmit', 'types', 'tsc'],
    ['bun run type-check', 'types', 'bun type-check'],
    ['mise exec -- go vet ./...', 'lint', 'go vet'],
    ['just lint', 'lint', 'just lint'],
    ['make -C native -j 4', 'build', 'make'],
    ['./gradlew clean :app:integrationTest', 'test', 'gradle :app:integrationTest'],
    ['./mvnw -q clean install', 'build', 'mvn package'],
    ['php vendor/bin/phpunit', 'test', 'phpunit'],
    ['python manage.py test', 'test', 'manage.py test'],
    ['pwsh -Command "dotnet build"', 'build', 'dotnet build'],
    ['bash scripts/run-tests.sh', 'test', 'run-tests.sh'],
    ['(source .venv/bin/activate && mypy .)', 'types', 'mypy'],
    ['ruff format --check', 'lint', 'ruff format'],
  ])('%s', (command, kind, runner) => {
    expect(checkIn(ran(command))).toMatchObject({ passed: true, check: { kind, runner } });
  });

  test.each([
    'ruff format',
    'prettier --write .',
    'npm ci',
    'npm install vitest',
    'npm run test:watch',
    'make clean',
    'tsc --version',
    'pytest --collect-only',
    'python build_index.py',
    'which pytest',
    'echo "run go test"',
    'git commit -m "npm test passes"',
    "cat <<'EOF'\ngo test ./...\nEOF",
    'constructor test',
  ])('not %s', (command) => {
    expect(checkIn(ran(command))).toBeUndefined();
  });
});

// The command, its output and its status; then whether a check passed, and whether anything failed.
test.each<[string, string, number, boolean | undefined, boolean]>([
  ['go test ./... || true', GO_FAILURE, 0, false, true],
  ['go test ./... > out.log; tail out.log', GO_FAILURE, 0, false, true],
  ['go test ./... > out.log 2>&1; echo "exit: $?"', 'exit: 1', 0, false, true],
  ['go test ./... > /dev/null && echo FINE; git status', 'FINE', 0, true, false],
  ['go test ./... | grep FAIL', '', 1, true, false],
  ['pytest | head -2', 'collected 9 items', 0, undefined, false],
  ['npx tsc | head', '', 0, true, false],
  ['npx tsc | grep -c error', '12', 0, undefined, false],
  ['npx tsc; npx vitest run', `${TYPE_ERROR}\n Tests  4 passed (4)`, 0, false, true],
  ['npm test | tail', 'Error: refused, as this test wants\nTests:       4 passed, 4 total', 0, true, false],
  ['npm test | tail', 'SyntaxError: Unexpected token', 0, false, true],
  ['npm run lint | tail', 'Found 0 warnings and 0 errors.', 0, true, false],
  ['gofmt -l .', 'cart.go', 0, false, true],
  ['go build && ./shop', 'panic: no stock', 2, true, true],
  ['pytest', 'bash: line 1: pytest: command not found', 127, undefined, true],
  ['cd api && pytest', 'bash: line 1: cd: api: No such file or directory', 1, undefined, true],
  ['npm install && npm test', 'npm error 404 Not Found - left-pod', 1, undefined, true],
  ['npm test', 'Command timed out after 2m 0s', 143, undefined, true],
  ['git commit -m x', `${TYPE_ERROR}\nhusky - pre-commit script failed (code 2)`, 1, false, true],
  ['git commit -m x', 'ruff.........Passed\n[main 1a2b3c4] x', 0, true, false],
  ['git push', 'ruff.........Passed\n ! [rejected] main -> main (fetch first)', 1, true, true],
  ['git commit -m x', '[main 1a2b3c4] Fix 3 errors', 0, undefined, false],
  ['git merge dev | tail; git log -1', 'CONFLICT (content): Merge conflict in a.ts', 0, undefined, true],
  ['python seed.py 2>&1 | tail -1', "KeyError: 'price'", 0, undefined, true],
  ['python seed.py', 'KeyError: skipped one row', 0, undefined, false],
  ['grep -rn Errorf .', 'cart.go:9:\treturn fmt.Errorf("error: no stock")', 0, undefined, false],
  ['grep -rn price .', '', 1, undefined, false],
  ['git diff --exit-code', '-throw new Error("failed")', 1, undefined, false],
  ['npm run build && grep -q price dist/a.js', '', 1, true, false],
  ['dotnet test | grep -E "Passed|Failed"', '  Passed Cart.Adds [3 ms]', 0, true, false],
  ['dotnet build | tail -1', 'Cart.cs(3,1): warning CS8618: cannot be null', 0, undefined, false],
  ['dotnet build | tail -2', 'Time Elapsed 00:00:01.50', 0, undefined, false],
  ['dotnet build | tail -4', '1 Warnung(en)\n3 Fehler', 0, false, true],
  ['dotnet build | tail -4', '1 Warnung(en)\n0 Fehler', 0, true, false],
  ['dotnet build | grep error', '', 0, true, false],
  ['./gradlew build | tail -1', '5 actionable tasks: 5 executed', 0, undefined, false],
  ['cargo build | head -1', 'Compiling shop v0.1.0', 0, undefined, false],
  ['cargo clippy | tail -1', 'Finished `dev` profile [unoptimized] target(s) in 1s', 0, true, false],
  ['cargo build -q | tail', '', 0, true, false],
  ['npm run build | head -3', '> shop@1.0.0 build\n> node make.js', 0, undefined, false],
  ['npm run build | tail', '✗ Build failed', 0, false, true],
  ['terraform apply 2>&1 | tail', '╷\n│ Error: No such bucket\n╵', 0, undefined, true],
  ['alembic upgrade head | tail -1', 'FAILED: Two heads', 0, undefined, true],
  ['dotnet ef database update | tail', 'Build succeeded.\nUnable to open the database.', 0, undefined, true],
  ['./seed | tail', 'Could not find a cache, so starting afresh\nSeeded', 0, undefined, false],
  ['OUT=$(go test ./... 2>&1)', '', 0, true, false],
  ['OUT="$(go test ./... 2>&1)"; echo "$OUT" | tail', GO_FAILURE, 0, false, true],
  ['OUT=$(npx tsc); echo done', 'done', 0, undefined, false],
  ['go test ./... | tail -1', 'PASS', 0, true, false],
  ['npm test | tail', 'retrying after 3 failed requests', 0, undefined, false],
  ['npm test | tail', 'Test failed: wanted 1', 0, false, true],
  ['npm run lint | tail', '3 errors found', 0, false, true],
  ['./report | tail', '3 tests failed', 0, undefined, false],
  ['pytest --cov | tail', 'FAIL Required test coverage of 90% not reached.\n5 passed in 1s', 0, false, true],
  ['pnpm turbo test | tail -1', ' ERROR  run failed: command  exited (1)', 0, false, true],
  ['npm start > log 2>&1 & sleep 5; cat log', 'Error: listen EADDRINUSE', 0, undefined, true],
  ['timeout 5 npm start', 'ready', 124, undefined, false],
  ['curl -s localhost/log | tail', 'Error: no stock', 0, undefined, false],
  ['curl localhost 2>&1 | tail', 'curl: (7) Failed to connect', 0, undefined, true],
  ['which bun', 'bun not found', 1, undefined, false],
  ['gh pr checks 4', 'test\tfail\t2m', 1, undefined, false],
])('%s printing %j with status %i', (command, output, status, passed, failed) => {
  const digest = ran(command, output, status);
  expect([checkIn(digest)?.passed, failureIn(digest) !== undefined]).toEqual([passed, failed]);
});

test.each([
  ['Tests: 1 failed, 2 passed', 2, 1],
  ['3 tests failed', 0, 3],
  ['Tests: 5 passed', 5, 0],
  ['5 passed, 0 failed', 5, 0],
  ['✓ 15 tests passed', 15, 0],
  ['Results: 4 tests passed, 1 test failed (2s)', 4, 1],
  ['Passed: 7 Failed: 2', 7, 2],
])("totals in no runner's format: %s", (output, passed_count, failed_count) => {
  const { findings } = ran('npm test | tail', output);
  expect(findings).toMatchObject([
    { content: { passed: failed_count === 0, check: { runner: 'npm test', passed_count, failed_count } } },
    ...(failed_count > 0 ? [{ content: { type: 'failed_attempt' } }] : []),
  ]);
});

test('a line is read only as far as its expansions nest within reason', () => {
  for (const opening of ['$(', '<(', '"$(echo ")" ']) {
    expect(parseShell(`echo ${opening.repeat(50_000)}`)[0]?.text.length).toBeLessThan(13_000);
  }
  expect(parseShell(`echo ${'$(date) '.repeat(500)}; pytest`).at(-1)?.program).toBe('pytest');
});

test('the host may have seen a failure that the pipe cut off', () => {
  const digest = digestOf('Bash', { type: 'shell', command: 'npm test | tail -1' }, { hiddenFailure: true });
  expect(checkIn(digest)?.passed).toBe(false);
});

test.each([
  ['git add -A && git push', 'fatal: unable to access the remote', 'git push: unable to access the remote'],
  ['git switch dev && git pull', "fatal: invalid reference: 'dev'", "git switch: invalid reference: 'dev'"],
  ['cd web && npm run typecheck', TYPE_ERROR, "npm run typecheck: TS2304: Cannot find name 'price'. (cart.ts)"],
  ['./deploy.sh', '', 'deploy.sh failed'],
])('the failure of %s is titled for what failed', (command, output, title) => {
  expect(failureIn(ran(command, output, 1))?.content.title).toBe(title);
});

test('paths are relative to the project, from any folder and with spaces in its path', () => {
  const root = "/home/Sam O'Neil/shop";
  const place = placeAt(root, `${root}/packages`);
  expect(failureIn(ran('cd web && npx tsc', TYPE_ERROR, 2, place))?.content.files).toEqual([
    'packages/web/src/cart.ts',
  ]);
  const failure = failureIn(ran('node seed.js', `Error: ENOENT: open '${root}/data/stock.csv'`, 1, place));
  expect(failure?.content.title).toBe("node seed.js: ENOENT: open 'data/stock.csv'");
});

describe('reads, searches and edits through the shell', () => {
  test("a read is the same observation as the Read tool's, and keeps no content", () => {
    const [read] = digestOf('Read', { type: 'read', path: `${ROOT}/src/cart.ts` }).findings;
    for (const command of ['cat src/cart.ts', "cd src && sed -n '1,9p' cart.ts", 'head -n 5 src/cart.ts | nl']) {
      const digest = ran(command, 'const recipe = 1');
      expect(digest.findings).toMatchObject([{ scope: 'session', key: read.key, content: { files: ['src/cart.ts'] } }]);
      expect(JSON.stringify(digest)).not.toContain('recipe');
      expect(digest.run).toBeUndefined();
    }
  });

  test('a search counts when it finds something', () => {
    const found = findingIn(ran('rg -n -g "*.ts" total src', 'src/a.ts:1:total\nsrc/b.ts:4:total'), 'discovery');
    expect(found?.content).toMatchObject({ title: 'Found “total” in 2 files', files: ['src/a.ts', 'src/b.ts'] });
    expect(ran('rg total src').findings).toEqual([]);
    expect(ran('ls src', 'a.ts')).toEqual({ findings: [] });
  });

  test.each([
    ["sed -i '' 's/cost/price/g' src/cart.ts", ['src/cart.ts'], '+price'],
    ["cat > src/tax.ts <<'EOF'\nexport const RATE = 2;\nEOF", ['src/tax.ts'], '+export const RATE = 2;'],
    ['echo dist | tee -a .gitignore', ['.gitignore'], '+dist'],
    ['git mv src/a.ts src/b.ts', ['src/a.ts', 'src/b.ts'], ''],
    ['cd src && rm old.ts', ['src/old.ts'], ''],
    ["python3 - <<'EOF'\np = 'cart.py'\nopen(p, 'w').write(s.replace('a - b', 'a + b'))\nEOF", ['cart.py'], '+a + b'],
  ])('%s is an edit', (command, files, diff) => {
    expect(ran(command).findings).toMatchObject([
      { key: 'edit', content: { files, detail: expect.stringContaining(diff) } },
    ]);
  });

  test.each(['rm -rf node_modules dist', 'echo a > /tmp/note', 'git add -A', 'git rm --cached a.ts', 'rm "$FILE"'])(
    '%s is no edit',
    (command) => expect(ran(command).findings).toEqual([]),
  );

  test('an edit stands when a check after it fails, and not when the line stopped before it', () => {
    const keys = (command: string) => ran(command, GO_FAILURE, 1).findings.map(({ key }) => key);
    expect(keys('sed -i s/a/b/ cart.go && go test')).toContain('edit');
    expect(keys('go test && sed -i s/a/b/ cart.go')).not.toContain('edit');
  });
});

test.each([
  [
    "git commit -m \"$(cat <<'EOF'\nRound totals\n\nIt's (much) safer.\nEOF\n)\"",
    'commit',
    "Round totals\n\nIt's (much) safer.",
  ],
  ['git -C api commit -m One -m Two', 'commit', 'One\n\nTwo'],
  ['git commit -F - <<EOF\nOne\nEOF', 'commit', 'One'],
  ['gh pr create --title One --body=Two', 'pull-request', 'One\n\nTwo'],
])('the message of %j', (command, kind, text) => {
  expect(messagesIn(parseShell(command))).toEqual([{ kind, text }]);
});

test('any line and any output give a bounded, well-formed digest', () => {
  const pieces = [
    'go test',
    'npm run',
    'cat',
    '|',
    '&&',
    ';',
    '(',
    ')',
    '"',
    "'",
    '$(',
    '<<E\n',
    '\n',
    '> a.ts',
    'sh -c',
  ];
  const lines = [...GO_FAILURE.split('\n'), TYPE_ERROR, 'Error: ', '😀'.repeat(300), 'x'.repeat(399), '● ', '1) '];
  const joined = (parts: string[], by: string) =>
    fc.array(fc.constantFrom(...parts), { maxLength: 30 }).map((each) => each.join(by));
  const property = fc.property(joined(pieces, ' '), joined(lines, '\n'), fc.nat(2), (command, output, status) => {
    const { findings } = ran(command, output, status);
    expect(findings.filter(({ content }) => content.type === 'failed_attempt').length).toBeLessThanOrEqual(1);
    for (const { content } of findings) {
      expect(content.title).toMatch(/^.{1,160}$/);
      expect(content.detail.length).toBeLessThanOrEqual(1300);
      expect(`${content.title} ${content.detail}`.isWellFormed()).toBe(true);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 400 });
});

test.each([
  ['cp a b', "cp: cannot stat 'a': No such file or directory", ['failed_attempt']],
  ['mkdir /srv/app', 'mkdir: cannot create directory ‘/srv/app’: Permission denied', ['failed_attempt']],
  ['cat build.log', "cp: cannot stat 'a': No such file or directory", ['discovery']],
])('with no exit status, a program that complains under its own name has failed: %s', (command, output, types) => {
  const { findings } = digestOf('Bash', { type: 'shell', command }, { status: 'unknown', output });
  expect(findings.map(({ content }) => content.type)).toEqual(types);
});
