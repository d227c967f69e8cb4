import { posix } from 'node:path';
import { classifyCall } from '../../src/classify/call.ts';
import type { Outcome, ToolAction } from '../../src/memory/events.ts';
import type { ObservationType } from '../../src/memory/records.ts';
import type { CallDigest } from '../../src/memory/steps.ts';

export const ROOT = '/home/dev/shop';

export function placeAt(root: string, cwd = root) {
  return {
    relative(path: string) {
      const inner = posix.relative(root, posix.resolve(cwd, path));
      return inner.startsWith('..') ? posix.resolve(cwd, path) : inner || '.';
    },
    isOwnFile: (path: string) => /RESPONSE_[^/]+\.md$|\/\.jotkeep\b/.test(path),
  };
}

export function digestOf(tool: string, action: ToolAction, outcome: Partial<Outcome> = {}, place = placeAt(ROOT)) {
  return classifyCall({ id: 'call', tool, action, outcome: { status: 'ok', output: '', ...outcome } }, place);
}

/** A shell call that ended with the given exit status. */
export function ran(command: string, output = '', exitCode = 0, place = placeAt(ROOT)) {
  const outcome: Partial<Outcome> = exitCode === 0 ? { output } : { status: 'error', output, exitCode };
  return digestOf('Bash', { type: 'shell', command }, outcome, place);
}

export function edited(path: string, diff: string) {
  return digestOf('Edit', { type: 'edit', edits: [{ path: `${ROOT}/${path}`, change: 'update', diff }] });
}

export function findingIn(digest: CallDigest, type: ObservationType) {
  return digest.findings.find(({ content }) => content.type === type);
}

export const failureIn = (digest: CallDigest) => findingIn(digest, 'failed_attempt');
export const checkIn = (digest: CallDigest) => findingIn(digest, 'vr_check')?.content;

/** What three tools print as they fail. */
export const pytest = (name: string, why = 'assert 1 == 5') =>
  `FAILED tests/test_cart.py::${name} - ${why}\n1 failed in 0.1s`;
export const tsc = (file: string, name: string) => `${file}(3,7): error TS2304: Cannot find name '${name}'.`;
export const NO_UPSTREAM = (branch: string) => `fatal: The current branch ${branch} has no upstream branch.`;
