import type { Host } from '../hosts/host.ts';
import { hostNamed } from '../hosts/registry.ts';
import type { Environment } from '../memory/environment.ts';
import { parseJson } from '../memory/json.ts';
import { ROW_TOO_LARGE } from '../memory/limits.ts';
import { HOST_NAMES } from '../memory/records.ts';
import { dumpIsTaken, pluginStandsDown } from '../setup/overlap.ts';
import { logFault } from '../store/log.ts';
import { handleCall } from './handle.ts';

interface HookInput {
  /** Null when it was past the size limit. */
  payload: string | null;
  args: string[];
  at: string;
}

/** What the hook prints, if anything. Never throws: a fault is logged for `doctor`, and the session goes on. */
export function answerHook({ payload, args, at }: HookInput, environment: Environment): string | null {
  let during = 'reading a payload';
  try {
    if (pluginStandsDown(environment)) return null;
    const host = hostIn(args);
    if (payload === null) throw new Error(ROW_TOO_LARGE);
    if (payload.trim() === '') throw new Error('nothing arrived on standard input');
    const call = host.readPayload(parseJson(payload), at, environment);
    if (!call) return null;
    during = call.eventName;
    const { trigger, occasion } = call;
    if (trigger.type === 'dump' && trigger.bare && dumpIsTaken(environment, host.name, occasion.folder)) return null;
    const output = host.writeReply(call, handleCall(host, call, environment));
    return output && JSON.stringify(output);
  } catch (error) {
    logFault(environment.home, during, error);
    return null;
  }
}

function hostIn(args: string[]): Host {
  const given = args.join(' ').match(/--host[ =](\S*)/)?.[1] ?? 'claude';
  const name = HOST_NAMES.find((known) => known === given);
  if (!name) throw new Error(`--host is "${given}", which is none of ${HOST_NAMES.join(', ')}`);
  return hostNamed(name);
}
