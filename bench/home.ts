import { type SpawnSyncReturns, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { sessionsFor, writeHistory } from './data/history.ts';

export const COMMAND: string = resolve('dist/jotkeep.cjs');

const SESSIONS_PER_IMPORT = 500;

/** A scratch home with an emptied environment, jotkeep installed in it, and one repository. */
export class Home {
  readonly path: string;
  readonly project: string;
  readonly env: Record<string, string>;

  constructor(path: string) {
    this.path = path;
    this.project = join(path, 'shop');
    this.env = { HOME: path, PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, LANG: 'C.UTF-8' };
    if (!existsSync(this.project)) {
      mkdirSync(this.project, { recursive: true });
      // With a fixed date, every home's repository has the same root commit, and so is the same project.
      const date = '2026-01-01T00:00:00Z';
      const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com'];
      this.spawn('git', ['init', '--quiet', '--initial-branch=main']);
      this.spawn('git', [...identity, 'commit', '--quiet', '--allow-empty', '-m', 'Start'], '', {
        GIT_AUTHOR_DATE: date,
        GIT_COMMITTER_DATE: date,
      });
    }
    this.jotkeep(['install']);
  }

  /** Runs a program in the repository, and throws unless it succeeds. */
  spawn(file: string, args: string[], input = '', env: Record<string, string> = {}): SpawnSyncReturns<string> {
    const options = {
      cwd: this.project,
      env: { ...this.env, ...env },
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    } as const;
    const result = spawnSync(file, args, options);
    if (result.status !== 0) throw new Error(`${file} ${args.join(' ')} failed: ${result.error ?? result.stderr}`);
    return result;
  }

  jotkeep(args: string[], env: Record<string, string> = {}): SpawnSyncReturns<string> {
    return this.spawn(process.execPath, [COMMAND, ...args], '', env);
  }

  /** Runs the hook that `install` wired to this event, as the host does. */
  hook(payload: { hook_event_name: string }, env: Record<string, string> = {}): SpawnSyncReturns<string> {
    type Wiring = Record<string, { hooks: { command: string; args?: string[] }[] }[]>;
    const { hooks } = JSON.parse(readFileSync(join(this.path, '.claude/settings.json'), 'utf8')) as { hooks: Wiring };
    const handler = hooks[payload.hook_event_name]?.[0]?.hooks[0];
    if (!handler) throw new Error(`no hook is installed for ${payload.hook_event_name}`);
    const [file, args] = handler.args ? [handler.command, handler.args] : ['/bin/sh', ['-c', handler.command]];
    return this.spawn(file, args, JSON.stringify(payload), { CLAUDE_PROJECT_DIR: this.project, ...env });
  }

  emptyNode(): void {
    const script = join(this.path, 'empty.cjs');
    if (!existsSync(script)) writeFileSync(script, '');
    this.spawn(process.execPath, [script]);
  }

  /** The most memory that a Node process held, in MB, given a way to start it with extra variables. */
  peakMegabytes(start: (env: Record<string, string>) => unknown): number {
    const [probe, result] = [join(this.path, 'probe.cjs'), join(this.path, 'peak')];
    // On Linux, getrusage would count the memory of the parent that forked the process.
    const peak = `process.platform === 'linux' ? fs.readFileSync('/proc/self/status', 'utf8').match(/VmHWM:\\s*(\\d+)/)[1] : String(process.resourceUsage().maxRSS)`;
    writeFileSync(
      probe,
      `const fs = require('node:fs'); process.on('exit', () => fs.writeFileSync(${JSON.stringify(result)}, ${peak}));`,
    );
    start({ NODE_OPTIONS: `--require ${JSON.stringify(probe)}` });
    return Number(readFileSync(result, 'utf8')) / 1024;
  }

  /** Imports made-up history until the store holds about this many records, all in the one project. */
  fill(records: number): void {
    const [done, folder, total] = [join(this.path, 'filled'), join(this.path, 'history'), sessionsFor(records)];
    if (existsSync(done)) return;
    for (let from = 0; from < total; from += SESSIONS_PER_IMPORT) {
      writeHistory(folder, this.project, { from, to: Math.min(total, from + SESSIONS_PER_IMPORT), total }, true);
      this.jotkeep(['import', folder]);
      rmSync(folder, { recursive: true });
    }
    writeFileSync(done, '');
  }
}
