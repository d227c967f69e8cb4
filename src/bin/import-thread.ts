import { parentPort, workerData } from 'node:worker_threads';
import { sendParts } from '../capture/history-thread.ts';

if (parentPort) sendParts(workerData, parentPort);
