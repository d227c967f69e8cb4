import { setFlagsFromString } from 'node:v8';
import type { Environment } from '../memory/environment.ts';
import { serveMcp } from './server.ts';

/** Every session has a server of its own, and V8 would let each hoard tens of megabytes to save a few milliseconds. */
const FRUGAL_V8 = ['--optimize-for-size', '--semi-space-growth-factor=1', '--no-turbo-inlining'];
/** From here V8 has a light optimiser, which is as quick for a search as the heavy one and holds far less. */
const LIGHT_OPTIMISER_FROM_NODE = 24;

export function runMcp(environment: Environment): void {
  for (const flag of FRUGAL_V8) setFlagsFromString(flag);
  if (Number.parseInt(process.versions.node, 10) >= LIGHT_OPTIMISER_FROM_NODE) setFlagsFromString('--no-turbofan');
  // This loads the SDK, which is what first makes the heap grow.
  serveMcp(environment);
}
