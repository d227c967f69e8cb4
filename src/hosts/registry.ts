import type { HostName } from '../memory/records.ts';
import { claude } from './claude/host.ts';
import { codex } from './codex/host.ts';
import { gemini } from './gemini/host.ts';
import type { Host } from './host.ts';

/** An adapter is only tables until it is used, so a hook pays for no host but its own. */
const HOSTS: Readonly<Record<HostName, Host>> = { claude, codex, gemini };

export function hostNamed(name: HostName): Host {
  return HOSTS[name];
}
