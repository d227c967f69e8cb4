import type { Memory } from '../capture/memory.ts';
import { openMemory } from '../capture/open.ts';
import type { Surroundings } from './definition.ts';

/** Opens memory, with whatever was spooled, for as long as `work` takes. */
export async function withMemory<Result>(
  { environment, err }: Surroundings,
  work: (memory: Memory) => Result | Promise<Result>,
): Promise<Result> {
  const memory = openMemory(environment, { onDamage: (message) => err.warn(message) });
  try {
    return await work(memory);
  } finally {
    memory.store.close();
  }
}
