import { LIMITS } from '../memory/limits.ts';

const TICK_MS = 100;
/** How many quiet ticks to wait for a host that has sent nothing, and for one that has sent a part. */
const PATIENCE = { silent: 3, begun: 20 };

/** Standard input, even from a host that never closes it. Null if it is past the size limit. */
export function readPayload(): Promise<string | null> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let quietTicks = 0;
    const text = (): string => new TextDecoder().decode(Buffer.concat(chunks));
    const finish = (payload: string | null): void => {
      clearInterval(timer);
      process.stdin.pause();
      resolve(payload);
    };

    const timer = setInterval(() => {
      quietTicks++;
      const isComplete = quietTicks === 2 && /\}\s*$/.test(chunks.at(-1)?.subarray(-8).toString() ?? '');
      if (isComplete || quietTicks > PATIENCE[size === 0 ? 'silent' : 'begun']) finish(text());
    }, TICK_MS);

    process.stdin
      .on('data', (chunk: Buffer) => {
        quietTicks = 0;
        size += chunk.length;
        if (size > LIMITS.rowBytes) finish(null);
        else chunks.push(chunk);
      })
      .on('end', () => finish(text()))
      .on('error', () => finish(text()));
  });
}
