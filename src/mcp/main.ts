import { setFlagsFromString } from 'node:v8';
import type { Environment } from '../memory/environment.ts';

/** Every session has a server of its own, and V8 would let each hoard tens of megabytes to save a few milliseconds. */
const FRUGAL_V8 = ['--optimize-for-size', '--semi-space-growth-factor=1', '--no-turbo-inlining'];

export function runMcp(environment: Environment): void {
  for (const flag of FRUGAL_V8) setFlagsFromString(flag);
  // Only now, because loading the SDK is what first makes the heap grow.
  const { serveMcp } = require('./server.ts') as typeof import('./server.ts');
  serveMcp(environment);
}
