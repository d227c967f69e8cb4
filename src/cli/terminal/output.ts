import { fstatSync, writeSync } from 'node:fs';
import { hasCode } from '../../memory/errors.ts';
import { sleep } from '../../memory/time.ts';

export interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): void;
}

/**
 * Pipes and files are written to directly, which holds a large output back until its reader is ready, and spares a
 * command Node's streams, which take as long to load as a search takes. Only a terminal needs them.
 */
export function openOutput(name: 'stdout' | 'stderr', onFault: (error: unknown) => void): Output {
  const descriptor = name === 'stdout' ? 1 : 2;
  if (fstatSync(descriptor).isCharacterDevice()) return process[name].on('error', onFault);
  return {
    write(text: string): void {
      try {
        for (let bytes = Buffer.from(text); bytes.length > 0; ) bytes = bytes.subarray(writeSome(descriptor, bytes));
      } catch (error) {
        onFault(error);
      }
    },
  };
}

/** Another program may have left the pipe non-blocking, and then a full one takes nothing. */
function writeSome(descriptor: number, bytes: Buffer): number {
  try {
    return writeSync(descriptor, bytes);
  } catch (error) {
    if (!hasCode(error, 'EAGAIN')) throw error;
    sleep(1);
    return 0;
  }
}
