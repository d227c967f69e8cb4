import type { HostName } from '../memory/records.ts';
import { claude } from './claude/host.ts';
import type { Host } from './host.ts';

/** An adapter is only literals until it is used, so a hook pays for no host but its own. */
const HOSTS: Partial<Record<HostName, Host>> = { claude };

export const HOST_NAMES: readonly HostName[] = ['claude'];

export function hostNamed(name: HostName): Host {
  const host = HOSTS[name];
  if (!host) throw new Error(`There is no adapter for ${name}.`);
  return host;
}
