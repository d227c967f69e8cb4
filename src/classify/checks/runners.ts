/** Which commands are checks. How their output reads is a separate matter: see `format.ts`. */

import type { CheckResult } from '../../memory/records.ts';
import { fileName } from '../../memory/text.ts';
import { hasOption, listed, operands } from '../shell/arguments.ts';
import type { Invocation } from '../shell/wrappers.ts';

export type CheckKind = CheckResult['kind'];

export interface Check {
  kind: CheckKind;
  /** `go test`, or for a project's own task, `npm test:unit`. */
  runner: string;
  /** The arguments after the runner's name. */
  args: string[];
  /** The name of the task, where it is one. What a task runs shows only in its output. */
  task?: string;
}

/**
 * Each entry is a program and any subcommands that must follow it. A word with a leading dash is an option that must
 * be there: a formatter is a check only when told to change nothing.
 */
// biome-ignore format: one ecosystem to a line
const RUNNERS: Record<CheckKind, string[]> = {
  test: [
    'jest', 'vitest', 'mocha', 'ava', 'jasmine', 'tap', 'karma start', 'playwright test', 'cypress run', 'bun test',
    'deno test', 'node --test', 'tsx --test', 'ng test', 'react-scripts test',
    'pytest', 'unittest', 'tox', 'nox', 'nose2', 'manage.py test', 'hatch test',
    'go test', 'gotestsum', 'ginkgo',
    'cargo test', 'cargo nextest run',
    'dotnet test',
    'rspec', 'rails test', 'cucumber',
    'phpunit', 'pest', 'artisan test', 'behat',
    'mix test',
    'swift test', 'flutter test', 'dart test',
    'ctest', 'meson test', 'bazel test', 'zig test', 'bats', 'act',
  ],
  types: [
    'tsc', 'tsgo', 'vue-tsc', 'svelte-check', 'astro check', 'deno check', 'flow check',
    'mypy', 'pyright', 'basedpyright', 'ty check', 'pyrefly check',
    'cargo check',
    'srb tc', 'phpstan', 'psalm', 'mix dialyzer',
  ],
  lint: [
    'eslint', 'oxlint', 'biome check', 'biome lint', 'biome ci', 'stylelint', 'knip', 'next lint', 'ng lint', 'deno lint',
    'prettier --check', 'prettier -c',
    'ruff check', 'ruff format --check', 'flake8', 'pylint', 'bandit', 'black --check', 'isort --check', 'isort --check-only',
    'go vet', 'golangci-lint run', 'staticcheck', 'gofmt -l', 'gofmt -d',
    'cargo clippy', 'cargo fmt --check',
    'ktlint', 'detekt', 'dotnet format --verify-no-changes',
    'rubocop', 'standardrb', 'phpcs', 'pint --test',
    'mix credo', 'mix format --check-formatted',
    'swiftlint', 'flutter analyze', 'dart analyze',
    'clang-tidy', 'cppcheck', 'shellcheck', 'actionlint', 'hadolint', 'yamllint', 'markdownlint', 'markdownlint-cli2',
    'pre-commit run', 'prek run', 'lefthook run', 'lint-staged', 'terraform validate',
  ],
  build: [
    'vite build', 'next build', 'nuxt build', 'astro build', 'ng build', 'bun build', 'webpack', 'rollup', 'esbuild', 'tsup',
    'node --check',
    'py_compile', 'compileall', 'uv build', 'poetry build', 'mkdocs build', 'sphinx-build',
    'go build',
    'cargo build', 'rustc',
    'javac', 'kotlinc',
    'dotnet build', 'dotnet publish', 'msbuild',
    'ruby -c', 'php -l',
    'mix compile',
    'swift build', 'swiftc', 'flutter build',
    'gcc', 'g++', 'cc', 'c++', 'clang', 'clang++', 'cmake --build', 'ninja', 'meson compile', 'bazel build', 'zig build',
    'docker build', 'docker-compose build',
  ],
};

/** A pass of the key shows that the code also compiles, as the value would have. */
export const COMPILERS: Record<string, string> = {
  'go test': 'go build',
  'go vet': 'go build',
  'golangci-lint': 'go build',
  'cargo test': 'cargo build',
  'cargo check': 'cargo build',
  'cargo clippy': 'cargo build',
  'dotnet test': 'dotnet build',
  'mix test': 'mix compile',
  'swift test': 'swift build',
};

const ONLY_COMPILES: Record<string, string> = { 'go test': '-c', 'cargo test': '--no-run' };
const ONLY_INFORMS =
  '--help -h --version --init --list -list --list-tests --listTests --showConfig --print-config ' +
  '--collect-only --co --markers --fixtures --dry-run';

const PACKAGE_MANAGERS = 'npm pnpm yarn bun';
const TASK_RUNNERS = 'make just mise task rake turbo nx lerna deno composer poe mage invoke mix moon vp';
/** These take several goals at once, among other arguments, and build when given none. */
const GOAL_RUNNERS = 'make mvn gradle sbt xcodebuild';

/** What a word in the name of a task or a script says of it. The first that matches decides. */
const TASK_WORDS: [CheckKind | null, string][] = [
  [null, 'watch serve start install setup seed deploy clean generate gen list'],
  ['types', 'typecheck typechecks types type tsc mypy pyright dialyzer'],
  ['lint', 'lint linter eslint clippy vet rubocop credo ktlint detekt checkstyle spotless analyze analyse'],
  ['test', 'test tests spec specs e2e unit coverage pytest vitest jest verify ci'],
  ['build', 'build compile assemble package classes all'],
  ['lint', 'check checks validate precommit'],
];

export function checkOf(invocation: Invocation): Check | null {
  if (hasOption(invocation.args, ONLY_INFORMS)) return null;
  return knownRunner(invocation) ?? taskOf(invocation);
}

function knownRunner({ program, args }: Invocation): Check | null {
  for (const [kind, entries] of Object.entries(RUNNERS) as [CheckKind, string[]][]) {
    for (const entry of entries) {
      if (!entry.startsWith(program)) continue;
      const [name, ...words] = entry.split(' ');
      const verbs = operands(words);
      const matches = words.every((word, index) => (word.startsWith('-') ? args.includes(word) : args[index] === word));
      if (name !== program || !matches) continue;
      const runner = [program, ...verbs.filter((verb) => verb !== 'run')].join(' ');
      const compiler = kind === 'test' && hasOption(args, ONLY_COMPILES[runner] ?? '') ? COMPILERS[runner] : undefined;
      return { kind: compiler ? 'build' : kind, runner: compiler ?? runner, args: args.slice(verbs.length) };
    }
  }
  return null;
}

function taskOf({ program, args }: Invocation): Check | null {
  if (listed(GOAL_RUNNERS, program)) return goalOf(program, args);
  const [first = ''] = args;
  if (listed(PACKAGE_MANAGERS, program) || listed(TASK_RUNNERS, program)) {
    const isExplicit = listed('run run-script run-many task', first);
    const [task = ''] = operands(args.slice(+isExplicit), '--filter -F -w --workspace');
    if (program === 'npm' && !isExplicit && !listed('test t', task)) return null;
    const rest = args.slice(args.indexOf(task) + 1);
    // Package managers also run the programs of installed packages.
    if (listed('turbo nx lerna', task)) return taskOf({ program: task, args: rest });
    return knownRunner({ program: task, args: rest }) ?? named(program, task === 't' ? 'test' : task, rest);
  }
  if (program.endsWith('.sh')) return scriptOf(program, args);
  if (listed('node tsx python', program) && /^[^-].*\.\w+$/.test(first))
    return scriptOf(fileName(first), args.slice(1));
  const isTestFile = program === 'ruby' && operands(args).some((arg) => /_(?:test|spec)\.rb$/.test(arg));
  return isTestFile ? { kind: 'test', runner: 'minitest', args } : null;
}

/** `run-tests.sh` and `build.js`, but not `test-harness.sh` or `build_index.py`. */
function scriptOf(file: string, args: string[]): Check | null {
  const words = taskWords(file).slice(0, -1);
  const isPlain = words.every((word) => word === 'run' || TASK_WORDS.some(([, list]) => listed(list, word)));
  const check = isPlain ? named('', words.join('-'), args) : null;
  return check && { ...check, runner: file };
}

function goalOf(program: string, args: string[]): Check | null {
  const goals = operands(args, '-pl -f -p -x -j -C --tests -scheme -destination -project -workspace').filter(
    (goal) => !/=|^\d+$/.test(goal),
  );
  const checks = goals.flatMap((goal) => {
    const rest = args.filter((arg) => !goals.includes(arg));
    return named(program, program === 'mvn' && goal === 'install' ? 'package' : goal, rest) ?? [];
  });
  return checks.at(-1) ?? (goals.length === 0 ? { kind: 'build', runner: program, args, task: 'build' } : null);
}

function named(program: string, task: string, args: string[]): Check | null {
  const words = taskWords(task);
  const kind = TASK_WORDS.find(([, list]) => words.some((word) => listed(list, word)))?.[0];
  return kind && !task.includes('/') ? { kind, runner: `${program} ${task}`, args, task } : null;
}

/** `test:e2e`, `type-check` and `integrationTest` are two words each. */
export function taskWords(task: string): string[] {
  return task
    .split(/[:._-]|(?<=[a-z])(?=[A-Z])/)
    .filter((word) => word !== '')
    .map((word) => word.toLowerCase());
}
