import { existsSync } from 'node:fs';
import type { Environment } from '../memory/environment.ts';
import { messageOf } from '../memory/errors.ts';
import { parseJsonc, readSettingsText } from '../memory/jsonc.ts';
import type { HostName } from '../memory/records.ts';
import { HOSTS } from './definitions.ts';
import { runtimeIn } from './layout.ts';
import { linkedNode, linkNode } from './node-link.ts';
import { wiredHooks } from './wired-hooks.ts';

/**
 * What a starting session should be told about the installation, if anything. When Node has moved it also points the
 * hooks at the Node that is running, so that this session's other hooks work.
 */
export function installationFault(environment: Environment, host: HostName): string | null {
  const runtime = runtimeIn(environment.home);
  if (!existsSync(runtime.hook)) return null;
  try {
    if (linkedNode(runtime)) return missingHooks(environment, host);
    linkNode(runtime);
    return `The Node that the hooks ran on is gone, so they now run on ${process.execPath}. \`jotkeep doctor\` checks the rest.`;
  } catch (error) {
    return `The installation could not be checked: ${messageOf(error)} \`jotkeep doctor\` says more.`;
  }
}

function missingHooks(environment: Environment, host: HostName): string | null {
  const path = HOSTS[host].files(environment).hooks;
  const wired = wiredHooks((parseJsonc(readSettingsText(path) ?? '', path) as { hooks?: unknown }).hooks);
  const missing = HOSTS[host].hooks
    .map(({ event }) => event)
    .filter((name) => !wired.some(({ event }) => event === name));
  // With none there, this hook came from the plugin or from settings that the user wrote.
  if (wired.length === 0 || missing.length === 0) return null;
  return `The hook for ${missing.join(', ')} is missing from ${path}. \`jotkeep doctor --fix\` puts it back.`;
}
