import { parentPort, workerData } from 'node:worker_threads';
import { sendBatches } from '../capture/history-thread.ts';

if (parentPort) sendBatches(workerData, parentPort);
