import { join } from 'node:path';

export const ANALYSIS = `## Why the cart total is off by a cent

The total is wrong because \`total()\` adds prices as floating-point dollars, and 0.1 + 0.2 has no exact binary form.
The error is tiny, but it survives into the comparison, so any cart with fractional prices can fail.

\`\`\`js
0.1 + 0.2 === 0.3; // false
\`\`\`

## The two ways out

Rounding the final sum hides the error rather than removing it, and the next subtotal would need the same patch.
Adding whole cents instead keeps every step exact, so the trade-off favours converting once at each end.`;

/** A repository whose one test fails, and the model's turns that mend it. */
export function brokenShop(box) {
  const folder = box.repository('shop');
  const sum = 'prices.reduce((sum, price) => sum + price, 0)';
  box.write('shop/package.json', JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }));
  box.write('shop/cart.js', `export const total = (prices) => ${sum};\n`);
  box.write(
    'shop/cart.test.js',
    `import assert from 'node:assert';
import test from 'node:test';
import { total } from './cart.js';
test('adds fractional prices', () => assert.strictEqual(total([0.1, 0.2]), 0.3));
`,
  );
  box.git(folder, 'add', '.');
  box.git(folder, 'commit', '--quiet', '--message', 'Add the cart');

  const file_path = join(folder, 'cart.js');
  const runTests = { tool: 'Bash', input: { command: 'npm test' } };
  const new_string = 'prices.reduce((cents, price) => cents + Math.round(price * 100), 0) / 100';
  const repair = [
    [{ tool: 'Read', input: { file_path } }],
    [{ text: ANALYSIS }, runTests],
    [{ tool: 'Edit', input: { file_path, old_string: 'return sum;', new_string } }],
    [{ tool: 'Edit', input: { file_path, old_string: sum, new_string } }],
    [runTests],
    [{ text: 'The test passes now.' }],
  ];
  return { folder, repair, runTests };
}

/** What the hooks printed or exited with, from Claude Code's events, leaving out those that ended silently. */
export function hookOutput(events) {
  return events
    .filter(({ subtype, output, outcome }) => subtype === 'hook_response' && (output || outcome === 'error'))
    .map(({ hook_event, output }) => ({ event: hook_event, output }));
}
