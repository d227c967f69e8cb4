/** Starts the viewer, for tests and for the benchmark. */

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

export interface RunningViewer {
  child: ChildProcessWithoutNullStreams;
  /** As it was printed, key and all. */
  address: string;
  origin: string;
  key: string;
  /** Asks the API, with the key. */
  ask(path: string, method?: string): Promise<Response>;
  /** Interrupts it, and gives its exit code. */
  stop(): Promise<number | null>;
}

export async function startViewer(
  command: string,
  options: { cwd: string; env: Record<string, string> },
  args: string[] = ['--no-open'],
): Promise<RunningViewer> {
  const child = spawn(process.execPath, [command, 'ui', ...args], options);
  const exited = once(child, 'exit');
  const [address] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  if (typeof address !== 'string') throw new Error(`the viewer did not start: ${child.stderr.read()}`);
  const { origin, hash } = new URL(address);
  const key = hash.replace('#key=', '');
  return {
    child,
    address,
    origin,
    key,
    ask: (path, method) => fetch(`${origin}/api/${path}`, { method, headers: { Authorization: `Bearer ${key}` } }),
    async stop() {
      child.kill('SIGINT');
      return (await exited)[0];
    },
  };
}
