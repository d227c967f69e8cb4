import { expect, test } from 'vitest';
import { sedDiff } from '../../src/classify/shell/sed.ts';

test.each([
  ['s/cost/price/g', '-cost\n+price'],
  ['s|a/b|c|; 3,9s/x/y/', '-a/b\n+c\n-x\n+y'],
  [String.raw`s/^total()$/\/\/ In cents\n&/`, '-total()\n+// In cents\n+total()'],
  ['s/one/one\\\ntwo/', '-one\n+one\n+two'],
  ['/^import os/a\\\nimport re\\\nimport sys', ' import os\n+import re\n+import sys'],
  ['1i # Prices/taxes', '+# Prices/taxes'],
  ['/debug/d', '-debug'],
  ['/^rate/c\\\nrate = 2', '-rate\n+rate = 2'],
  ['4,9d', ''],
  ['s/a/b/; /items/{n;d}', ''],
  [`s/${'\\/'.repeat(50_000)}`, ''],
])('script %#', (script, diff) => expect(sedDiff(script)).toBe(diff));
