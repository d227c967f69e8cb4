import { writeSync } from 'node:fs';
import type * as Hook from '../hooks/main.ts';
import { launchEnvironment, loadBundle } from './bundle.ts';
import { readPayload } from './payload.ts';

/** Handles one payload and exits 0, whatever happens. */
export function runHook(args: string[]): never {
  try {
    // When the process began, and not now: hooks that run side by side then keep the order of their events.
    const at = new Date(Date.now() - process.uptime() * 1000).toISOString();
    const environment = launchEnvironment();
    const payload = readPayload();
    const { exports, saveCache } = loadBundle<typeof Hook>('hook-main', useOf(payload ?? ''), environment.home);
    const output = exports.answerHook({ payload, args, at }, environment);
    if (output !== null) writeSync(1, `${output}\n`);
    saveCache();
  } finally {
    // Also skips closing the store, which `Store.leave` explains.
    process.exit(0);
  }
}

/** A rough and bounded guess at the code that a payload will need. A wrong one only costs time. */
function useOf(payload: string): string {
  const event = payload.match(/"hook_event_name": ?"(\w{1,24})"/)?.[1] ?? 'other';
  const tool = payload.match(/"tool_name": ?"(Bash|Edit|Write|Read)"/)?.[1];
  return tool ? `${event}-${tool}` : event;
}
