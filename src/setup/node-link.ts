import { existsSync, realpathSync, renameSync, symlinkSync } from 'node:fs';
import { LINKS_NODE } from './launch.ts';
import type { Runtime } from './layout.ts';

/** The Node that the hooks run on. Null once it is gone. */
export function linkedNode(runtime: Runtime): string | null {
  if (!LINKS_NODE) return process.execPath;
  const target = existsSync(runtime.node) ? realpathSync(runtime.node) : null;
  return target?.endsWith('.sh') ? null : target;
}

/** Makes the hooks run on the Node that is running now. */
export function linkNode(runtime: Runtime): void {
  if (linkedNode(runtime) === process.execPath) return;
  const staged = `${runtime.node}.${process.pid}`;
  symlinkSync(process.execPath, staged);
  renameSync(staged, runtime.node);
}
