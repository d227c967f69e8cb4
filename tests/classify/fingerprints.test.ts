import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { failureIn, NO_UPSTREAM, placeAt, pytest, ran, tsc } from '../support/calls.ts';

describe('fingerprints', () => {
  const key = (output: string, command = 'node server.js') => failureIn(ran(command, output, 1))?.key;

  test('paths, lines, durations, ports and hashes make no new failure', () => {
    const failure = (root: string, line: number, port: number, time: number, hash: string) => {
      const output = `Error: build 9${hash} of ${root}/src/a.ts:${line}:1 lost localhost:${port} after ${time}ms, see /tmp/${hash}/x`;
      return failureIn(ran('node server.js', output, 1, placeAt(root)))?.key;
    };
    const first = failure('/srv/shop', 1, 80, 1, 'abcdef');
    const hash = fc.stringMatching(/^[0-9a-f]{7,39}$/);
    const roots = fc.constantFrom('/home/dev/shop', "/Users/Sam O'Neil/work/shop");
    const property = fc.property(
      roots,
      fc.nat(9999),
      fc.integer({ min: 80, max: 65_535 }),
      fc.nat(),
      hash,
      (...parts) => {
        expect(failure(...parts)).toBe(first);
      },
    );
    expect(first).toBeDefined();
    fc.assert(property, { seed: 3, numRuns: 60 });
  });

  test.each([
    [NO_UPSTREAM('tax'), NO_UPSTREAM('stock')],
    ['bash: line 1: node: command not found', '(eval):1: command not found: node'],
    ['listen tcp :8080: address in use', 'listen tcp :9191: address in use'],
    ["cannot bind ('127.0.0.1', 8080)", "cannot bind ('127.0.0.1', 9191)"],
    ['2025-01-03 10:11:40,123 ERROR no stock', '2025-02-04 09:01:02,456 ERROR no stock'],
    ['Jan  3 10:11:40 error: no stock', 'Feb 14 09:01:02 error: no stock'],
    [tsc('src/a.ts', 'price'), tsc('lib/b.ts', 'price')],
    [`E   assert 1 == 5\n${pytest('test_total')}`, pytest('test_total')],
  ])('%j is %j', (one, other) => expect(key(one)).toBe(key(other)));

  test.each([
    ["Error: Cannot find module 'left'", "Error: Cannot find module 'right'"],
    ['Error: status 403', 'Error: status 500'],
    ["Error: ENOENT, open '/srv/a.json'", "Error: ENOENT, open '/srv/b.json'"],
    [pytest('test_total'), pytest('test_tax')],
    [pytest('test_total'), pytest('test_total', "KeyError: 'price'")],
  ])('%j is not %j', (one, other) => expect(key(one)).not.toBe(key(other)));

  test('failures that say nothing are told apart by their command', () => {
    expect(key('', './deploy.sh')).not.toBe(key('', './backup.sh'));
  });
});
