import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Environment } from '../../memory/environment.ts';
import { UserError } from '../../memory/errors.ts';
import { settingsPath } from '../../memory/settings-file.ts';
import { programFolder } from '../../setup/layout.ts';
import { replaceFile } from '../../store/files.ts';
import { loggedFaults } from '../../store/log.ts';

/** What a hook printed, as Claude Code reads it. */
export interface HookOutput {
  systemMessage?: string;
  hookSpecificOutput?: { additionalContext?: string };
}

/** A scratch home with one repository in it. Nothing of the user's own environment reaches it. */
export class Stage {
  readonly environment: Environment;

  constructor() {
    const userHome = realpathSync(mkdtempSync(join(tmpdir(), 'jotkeep-demo-')));
    const [home, cwd] = [join(userHome, '.jotkeep'), join(userHome, 'invoicer')];
    const variables = { HOME: userHome, USERPROFILE: userHome, JOTKEEP_HOME: home, PATH: '' };
    this.environment = { home, userHome, cwd, variables };
    // All that `git init` has to make, so the demo needs no git.
    for (const folder of ['objects', 'refs']) mkdirSync(join(cwd, '.git', folder), { recursive: true });
    writeFileSync(join(cwd, '.git', 'HEAD'), 'ref: refs/heads/main\n');
    replaceFile(settingsPath(home), JSON.stringify({ responses: { notifications: false } }));
  }

  /** Runs the hook as a host does: a new process, with the payload on its standard input. */
  async hook(payload: object): Promise<HookOutput> {
    const { cwd, home, variables } = this.environment;
    const running = promisify(execFile)(process.execPath, [join(programFolder(), 'hook.cjs')], { cwd, env: variables });
    running.child.stdin?.end(JSON.stringify(payload));
    const { stdout } = await running;
    // A hook keeps its faults to itself, and a demo that showed nothing would leave the user guessing.
    const [fault] = loggedFaults(home);
    if (fault) throw new UserError(`The hook failed: ${fault.message}`, '`jotkeep doctor` checks this machine.');
    return stdout.trim() ? JSON.parse(stdout) : {};
  }

  remove(): void {
    rmSync(this.environment.userHome, { recursive: true, force: true, maxRetries: 3 });
  }
}
