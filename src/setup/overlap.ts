import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Environment } from '../memory/environment.ts';
import type { HostName } from '../memory/records.ts';
import { claudeDumpFiles, HOSTS } from './definitions.ts';
import { ownerOf } from './dump-command.ts';
import { mentionsRuntime } from './launch.ts';
import { programFolder, RUNTIME_NAME } from './layout.ts';

/** Whether this process is the plugin's, in a Claude Code that `install` has wired too. It then leaves the work to that. */
export function pluginStandsDown(environment: Environment): boolean {
  if (!environment.variables.CLAUDE_PLUGIN_ROOT || basename(programFolder()) === RUNTIME_NAME) return false;
  const settings = HOSTS.claude.files(environment).hooks;
  return existsSync(settings) && mentionsRuntime(readFileSync(settings, 'utf8'));
}

/** Whether the user or the project has a `/dump` of its own, which leaves us only `/jotkeep:dump`. */
export function dumpIsTaken(environment: Environment, host: HostName, projectFolder: string): boolean {
  const inProject = host === 'claude' ? claudeDumpFiles(join(projectFolder, '.claude')) : [];
  return [...HOSTS[host].files(environment).dump, ...inProject].some((path) => ownerOf(path) === 'user');
}
