import { spawn } from 'node:child_process';
import { join } from 'node:path';
import type { Memory } from '../capture/memory.ts';
import { logFault } from '../store/log.ts';
import { getLink } from '../store/sync-links.ts';
import { configuredUrl, readAddress } from './address.ts';

/**
 * For the end of a session: starts a sync that outlives the hook, if the setting is on and the user has synced this
 * project with this server before. It waits for nothing, and never throws.
 */
export function syncInBackground(memory: Memory, project: string): void {
  const { store, settings, environment } = memory;
  if (!settings.sync.onSessionEnd || configuredUrl(memory) === null) return;
  const log = (error: unknown): void => logFault(environment.home, 'starting a sync', error);
  try {
    if (!getLink(store, project, readAddress(memory).name)) return;
    // The command's launcher lies beside whichever bundle is running.
    spawn(process.execPath, [join(__dirname, 'jotkeep.cjs'), 'sync', '--unattended', `--project=${project}`], {
      cwd: environment.home,
      env: { ...environment.variables, JOTKEEP_HOME: environment.home },
      detached: true,
      stdio: 'ignore',
      windowsHide: true,
    })
      .on('error', log)
      .unref();
  } catch (error) {
    log(error);
  }
}
