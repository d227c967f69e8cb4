/** Reading and storing cost about the same, so a large import reads on a second thread while the first one stores. */

import { on } from 'node:events';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { type MessagePort, Worker } from 'node:worker_threads';
import { type HistoryJob, type HistoryPart, readHistory } from './history-reader.ts';

/** Below this, starting a thread takes longer than it saves. */
const THREAD_FROM_BYTES = 4 * 1024 * 1024;
/** How far the reader may run ahead, which is what bounds an import's memory. */
const BATCHES_AHEAD = 6;

/** Left to itself on a machine with memory to spare, V8 lets each thread's garbage grow to hundreds of megabytes. */
const FRUGAL_V8 = ['--heap-growing-percent=40', '--semi-space-growth-factor=1', '--min-semi-space-size=8'];
const READER_LIMITS = { maxYoungGenerationSizeMb: 24 };

interface ThreadData {
  job: HistoryJob;
  /** One shared number: how many batches have been sent and not yet stored. */
  backlog: Int32Array;
}

export async function* batchesOf(job: HistoryJob, bytes: number): AsyncGenerator<HistoryPart[]> {
  if (bytes < THREAD_FROM_BYTES) {
    yield* readHistory(job);
    return;
  }
  for (const flag of FRUGAL_V8) setFlagsFromString(flag);
  const backlog = new Int32Array(new SharedArrayBuffer(4));
  const environment = { ...job.environment, variables: { ...job.environment.variables } };
  const workerData: ThreadData = { job: { ...job, environment }, backlog };
  const reader = new Worker(join(__dirname, 'import-thread.cjs'), { workerData, resourceLimits: READER_LIMITS });
  try {
    for await (const [message] of on(reader, 'message')) {
      if (message === null) return;
      yield JSON.parse(message);
      Atomics.sub(backlog, 0, 1);
      Atomics.notify(backlog, 0);
    }
  } finally {
    await reader.terminate();
  }
}

/** The reading thread's side. Batches travel as JSON, which is quicker than a structured clone. */
export function sendBatches({ job, backlog }: ThreadData, port: MessagePort): void {
  for (const batch of readHistory(job)) {
    Atomics.wait(backlog, 0, BATCHES_AHEAD);
    Atomics.add(backlog, 0, 1);
    port.postMessage(JSON.stringify(batch));
  }
  port.postMessage(null);
}
