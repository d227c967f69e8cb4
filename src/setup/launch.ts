import type { HostName } from '../memory/records.ts';
import { type Launch, shellWord } from './definitions.ts';
import { RUNTIME_NAME, type Runtime } from './layout.ts';

/** Windows has no `sh`, and links need a privilege there, so its hosts are given Node's own path. */
export const LINKS_NODE: boolean = process.platform !== 'win32';

/** The session's first hook goes through the finder and mends the link, so that the rest can do without a shell. */
export function hookLaunch(runtime: Runtime, host: HostName, event: string): Launch {
  const args = host === 'claude' ? [runtime.hook] : [runtime.hook, '--host', host];
  return event === 'SessionStart' || !LINKS_NODE ? findingNode(runtime, args) : { command: runtime.node, args };
}

export function serverLaunch(runtime: Runtime): Launch {
  return findingNode(runtime, [runtime.command, 'mcp']);
}

function findingNode(runtime: Runtime, args: string[]): Launch {
  return LINKS_NODE ? { command: '/bin/sh', args: [runtime.finder, ...args] } : { command: process.execPath, args };
}

/** Whether a text, be it a command or a whole settings file, names an installed jotkeep in any data folder. */
export function mentionsRuntime(text: string): boolean {
  return text.includes(RUNTIME_NAME) && new RegExp(`[/\\\\]${RUNTIME_NAME}[/\\\\]+(hook|jotkeep)\\.cjs`).test(text);
}

/** Whether an entry in a host's settings is one that `install` wrote. */
export function isOurs(entry: unknown): boolean {
  return wordsOf(entry).some(mentionsRuntime);
}

export function runsFrom(handler: unknown, { hook }: Runtime): boolean {
  return wordsOf(handler).some((word) => word === hook || word.includes(` ${shellWord(hook)}`));
}

function wordsOf(entry: unknown): string[] {
  const { command, args } = (entry ?? {}) as { command?: unknown; args?: unknown };
  return [command, args].flat().filter((word) => typeof word === 'string');
}
