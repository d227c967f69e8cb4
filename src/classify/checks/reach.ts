import type { Reach } from '../failures/jobs.ts';
import type { Place } from '../place.ts';
import { hasOption, listed, operands, optionValues } from '../shell/arguments.ts';
import { pathIn, type ShellCommand } from '../shell/parse.ts';
import { type Check, taskWords } from './runners.ts';

const FILTERS =
  '-run --run -k -t --testNamePattern --test-name-pattern --filter --grep -g --example --name -Dtest --tests -R --gtest_filter';
const ADDS = '-tags --tags --build-tags --features --include';
const LIMITS =
  '-m --only --project --tag --test --package --workspace --enable-only --select -pl -skip --deselect --ignore ' +
  '--bin --bench --exclude --skip --shard --selectProjects --testPathIgnorePatterns --grep-invert --ignore-glob ' +
  '--testsuite --group --exclude-group --exclude-tag --partitions -Dgroups -L -E';
/** Switches that leave tests out. */
const NARROWS =
  '--doc --lib --bins --examples --benches --ignored -short --onlyChanged --only-changed --changed --changedSince ' +
  '--findRelatedTests --stale --test-only -DskipTests -Dmaven.test.skip';
const PLATFORM_VARIABLES = 'GOOS GOARCH CARGO_BUILD_TARGET';
const PATH_PATTERNS = '--testPathPattern --testPathPatterns';
const OTHER_VALUED =
  '-o -c --config -n -j -p -f -count -timeout --timeout --seed --reporter --format --tb --maxfail --max-warnings  ' +
  '--configuration --verbosity --logger --framework --cov -coverprofile --outDir --target --ext -I';

/** Words in a task's name that choose no particular suite, and those that choose every one. */
const PLAIN_WORDS = 'test tests lint build check type types typecheck run fix once quiet verbose cov  coverage';
const WIDE_WORDS = 'all ci full verify';

export function reachOf({ runner, args, task }: Check, { folder, text }: ShellCommand, place: Place): Reach {
  // To vitest `--run` is a switch.
  const filters = runner.startsWith('go') ? FILTERS : FILTERS.replace('--run ', '');
  const named = operands(args, `${filters} ${ADDS} ${LIMITS} ${OTHER_VALUED}`).filter(
    (word) => !listed('run', word) && !/^\d+$|=/.test(word),
  );
  const isCargo = runner.startsWith('cargo');
  const ids = named.map((word) => (isCargo ? ['', word] : word.split(/::|:(?=\d+$)/)));
  const filter = [...optionValues(args, filters), ...ids.flatMap((id) => id.slice(1).slice(-1))].join('|');
  const paths = [...new Set([...ids.flatMap(([path]) => path || []), ...optionValues(args, PATH_PATTERNS)])];
  const switches = args.filter((arg) => hasOption([arg], NARROWS));
  const suite = taskWords(task ?? '').filter((word) => !listed(PLAIN_WORDS, word));
  const chosen = suite.filter((word) => !listed(WIDE_WORDS, word));
  const adds = [...optionValues(args, ADDS).flatMap((tags) => tags.split(',')), ...chosen];
  const platform = [
    ...text
      .split(' ')
      .filter((word) => hasOption([word], PLATFORM_VARIABLES))
      .sort(),
    ...optionValues(args, isCargo ? '--target' : '--runtime'),
  ].join(' ');
  return {
    targets: (paths.length > 0 ? paths : ['.']).slice(0, 20).map((path) => targetOf(runner, folder, path, place)),
    ...(filter && { filter }),
    adds: suite.length > chosen.length ? ['*'] : adds,
    limits: [...optionValues(args, isCargo ? `${LIMITS} -p` : LIMITS), ...switches, ...chosen],
    ...(platform && { platform }),
  };
}

/** Cargo says which part of the project failed, and a run of that part alone meets the failure. */
export function withFailedPart(reach: Reach, output: string): Reach {
  const part = output.includes('to rerun pass') && /to rerun pass [`']([^`'\n]{1,200})/.exec(output)?.[1];
  return part ? { ...reach, limits: [...reach.limits, ...part.split(' ')] } : reach;
}

function targetOf(runner: string, folder: string, path: string, place: Place): string {
  const plain = path.replace(/(?:^|\/)(?:\.\.\.|[^/]*\*.*|[^/]+\.(?:[cf]sproj|slnx?))$/, '');
  const target = place.relative(pathIn(folder, plain || '.')).replace(/^\.$|\/$/, '');
  const isOnePackage = runner.startsWith('go ') && plain === path && !path.endsWith('.go');
  return isOnePackage ? `${target}/*` : target;
}
