import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { HostName } from '../../memory/records.ts';
import { oneLine } from '../../memory/text.ts';
import { heartbeats, loggedFaults } from '../../store/log.ts';
import { HOSTS, type Launch } from '../definitions.ts';
import { hookLaunch, serverLaunch } from '../launch.ts';
import type { Runtime } from '../layout.ts';

const PATIENCE_MS = 20_000;

/** Has the installed hook store a prompt. Returns what went wrong, if anything. */
export function tryHook(runtime: Runtime, host: HostName): string | null {
  const event = HOSTS[host].promptEvent;
  return inScratchHome((home) => {
    const payload = { hook_event_name: event, session_id: 'doctor', cwd: home, prompt: 'Is the hook working?' };
    const { failure } = run(hookLaunch(runtime, host, event), home, payload);
    return failure ?? loggedFaults(home)[0]?.message ?? (heartbeats(home).length > 0 ? null : 'it stored nothing');
  });
}

/** Greets the installed MCP server. Returns what went wrong, if anything. */
export function tryServer(runtime: Runtime): string | null {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'doctor', version: '1' } };
  return inScratchHome((home) => {
    const { failure, stdout } = run(serverLaunch(runtime), home, {
      jsonrpc: '2.0',
      id: 1,
      method: 'initialize',
      params,
    });
    return failure ?? (stdout.includes('"serverInfo"') ? null : 'it did not answer');
  });
}

/** A trial leaves no trace in the user's memory. */
function inScratchHome<Result>(work: (home: string) => Result): Result {
  const home = mkdtempSync(join(tmpdir(), 'jotkeep-doctor-'));
  try {
    return work(home);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

function run({ command, args }: Launch, home: string, message: object): { failure: string | null; stdout: string } {
  const { error, status, signal, stdout, stderr } = spawnSync(command, args, {
    cwd: home,
    env: { HOME: home, JOTKEEP_HOME: home },
    input: `${JSON.stringify(message)}\n`,
    encoding: 'utf8',
    timeout: PATIENCE_MS,
  });
  if (status === 0) return { failure: null, stdout };
  const cause =
    /^\w*Error\b.*/m.exec(stderr ?? '')?.[0] ?? (stderr || error?.message || `it ended with ${signal ?? status}`);
  return { failure: oneLine(cause, 200), stdout: '' };
}
