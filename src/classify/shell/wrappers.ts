import { fileName } from '../../memory/text.ts';
import { firstOperand, hasOption, listed, optionValues } from './arguments.ts';

export interface Invocation {
  /** The program's name, without its folder, extension or version. */
  program: string;
  /** Options that come before a subcommand, as in `git -C app status`, are left out. */
  args: string[];
  /** The line that a shell was asked to run. */
  script?: string;
  /** The folder or workspace package that an option sent it to. */
  subfolder?: string;
}

interface Wrapper {
  programs: string;
  /** The subcommands, any of which makes it a wrapper. */
  verbs?: string;
  /** Its options that take a value. */
  valued?: string;
  /** How many operands of its own, such as a container's name, come before the command. */
  operands?: number;
}

const CONTAINER_OPTIONS =
  '-e --env --env-file -v --volume -w --workdir -u --user -p --publish --name --network --entrypoint --platform --mount';

const WRAPPERS: Wrapper[] = [
  { programs: 'sudo doas env nice ionice nohup stdbuf exec time caffeinate', valued: '-u -n -c' },
  { programs: 'cross-env dotenv xvfb-run c8 nyc rtk', valued: '-e' },
  { programs: 'timeout gtimeout', valued: '-k -s', operands: 1 },
  { programs: 'xargs', valued: '-I -n -P -L -d' },
  { programs: 'npx pnpx bunx uvx', valued: '-p --package --from --with --python' },
  { programs: 'npm pnpm yarn bun', verbs: 'exec dlx x', valued: '-p --package' },
  {
    programs: 'uv poetry pipenv pdm hatch rye pixi pipx conda mamba micromamba coverage',
    verbs: 'run',
    valued: '--with --python --extra --group --project --directory --package --env-file -p -n -e',
  },
  { programs: 'bundle composer rbenv pyenv asdf', verbs: 'exec' },
  { programs: 'rustup direnv', verbs: 'run exec', operands: 1 },
  { programs: 'docker podman docker-compose', verbs: 'run exec', valued: CONTAINER_OPTIONS, operands: 1 },
];

/** Programs that run whatever follows `--`. */
const DASH_WRAPPERS = 'mise doppler op infisical devbox kubectl aws-vault';
const SHELLS = 'sh bash zsh dash pwsh powershell';

/** Options that take a value and may stand before a subcommand. */
const LEADING_OPTIONS: Record<string, string> = {
  git: '-C -c --git-dir --work-tree',
  npm: '--prefix -w --workspace',
  pnpm: '-C --dir -F --filter',
  yarn: '--cwd',
  bun: '--cwd --filter',
  uv: '--directory --project',
  go: '-C',
  cargo: '--manifest-path',
  make: '-C -f',
  just: '-f -d',
  'docker-compose': '-f --file -p --project-name --profile --env-file',
};
const FOLDER_OPTIONS = '-C --prefix --dir --cwd --directory -F --filter --workspace';

const ALIASES: Record<string, string> = {
  gradlew: 'gradle',
  mvnw: 'mvn',
  gmake: 'make',
  gsed: 'sed',
  egrep: 'grep',
  py: 'python',
  'py.test': 'pytest',
  '[': 'test',
};

const MAX_WRAPPERS = 8;

/** Finds the program that does the work in `timeout 60 uv run python -m pytest -x`. */
export function unwrap(words: string[]): Invocation {
  let invocation = invocationOf(words);
  for (let depth = 0; depth < MAX_WRAPPERS; depth += 1) {
    const inner = wrapped(invocation);
    if (inner.length === 0) break;
    invocation = { subfolder: invocation.subfolder, ...invocationOf(inner) };
  }
  const { program, args } = invocation;
  const flag = listed(SHELLS, program) ? args.findIndex((arg) => /^-(?:[a-z]{0,3}c|Command)$/.test(arg)) : -1;
  return flag < 0 ? invocation : { ...invocation, script: args[flag + 1] };
}

function invocationOf([path = '', ...args]: string[]): Invocation {
  const name = fileName(path)
    .replace(/\.(?:exe|cmd|bat)$|(?<=.)@[\w.^~-]+$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1');
  const program = (Object.hasOwn(ALIASES, name) && ALIASES[name]) || name;
  if (!Object.hasOwn(LEADING_OPTIONS, program)) return { program, args };
  const start = firstOperand(args, 0, LEADING_OPTIONS[program]);
  const [subfolder] = optionValues(args.slice(0, start), FOLDER_OPTIONS);
  const asksForHelp = hasOption(args.slice(0, start), '--version --help -n');
  return { program, args: asksForHelp ? ['--help'] : args.slice(start), ...(subfolder && { subfolder }) };
}

function wrapped({ program, args }: Invocation): string[] {
  const [verb = ''] = args;
  if (program === 'docker' && verb === 'compose') return ['docker-compose', ...args.slice(1)];
  if (program === 'yarn' && verb === 'workspace') return ['yarn', '--cwd', ...args.slice(1)];
  if (program === 'uv' && verb === 'pip') return args;
  if (program === 'php' && /(?:^|\/)(?:artisan|bin\/[\w-]+)$/.test(verb)) return args;
  if (listed('python coverage', program) && args.slice(0, 3).includes('-m')) return args.slice(args.indexOf('-m') + 1);
  if (listed('python node', program) && /manage\.py$|node_modules\//.test(verb)) return args;
  if (listed(SHELLS, program) && /^[^-]/.test(verb)) return args;
  if (listed(DASH_WRAPPERS, program) && args.includes('--') && (program !== 'mise' || listed('exec x', verb))) {
    return args.slice(args.indexOf('--') + 1);
  }
  const wrapper = WRAPPERS.find(({ programs, verbs }) => listed(programs, program) && (!verbs || listed(verbs, verb)));
  if (!wrapper) return [];
  const own = firstOperand(args, wrapper.verbs ? 1 : 0, wrapper.valued) + (wrapper.operands ?? 0);
  return args.slice(firstOperand(args, own));
}
