import { existsSync } from 'node:fs';
import type { Memory } from '../capture/memory.ts';
import { openMemory } from '../capture/open.ts';
import { spooledFiles } from '../store/spool.ts';
import type { Surroundings } from './definition.ts';

/** Opens memory, with whatever was spooled, for as long as `work` takes. */
export async function withMemory<Result>(
  { environment, err }: Surroundings,
  work: (memory: Memory) => Result | Promise<Result>,
): Promise<Result> {
  const spooled = spooledFiles(environment.home);
  const memory = openMemory(environment, { onDamage: (message) => err.warn(message) });
  if (spooled.some(existsSync))
    err.warn('Some events are still in the spool, so this may be incomplete. `jotkeep doctor` says why.');
  try {
    return await work(memory);
  } finally {
    memory.store.close();
  }
}
