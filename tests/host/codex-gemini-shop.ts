import { expect } from 'vitest';
import { sandbox } from '../support/sandbox.ts';

export const FAULT = 'sum + item.price,';
export const FIX = 'sum + item.price * item.quantity,';
export const CART = `exports.total = (items) => items.reduce((sum, item) => ${FAULT} 0);\n`;
export const TEST = 'node --test';

export const ANALYSIS = `## Why the cart total ignores quantity

The cause is in \`total\`, which adds each line's price once. A line with three items is therefore charged as one, and
every caller inherits the mistake, because none of them multiplies on its own.

## Where to multiply

| Place | Cost |
|---|---|
| In \`total\` | One change, and every caller is right |
| At each call site | Easy to forget in the next caller |

\`\`\`js
items.reduce((sum, item) => ${FIX} 0);
\`\`\``;

/** A project whose one test fails, in a home where jotkeep is installed for these hosts. */
export async function shop(...hosts) {
  const box = sandbox();
  const cwd = box.repository();
  box.write(`${cwd}/cart.js`, CART);
  box.write(
    `${cwd}/cart.test.js`,
    `require('node:test')('total counts quantity', () =>
  require('node:assert').strictEqual(require('./cart').total([{ price: 5, quantity: 3 }]), 15));\n`,
  );
  box.git(cwd, 'add', '.');
  box.git(cwd, 'commit', '--message', 'Add the cart');
  for (const host of hosts) await box.must(['install', '--host', host]);
  return { box, cwd };
}

/** The records of a session that analysed the fault, saw the test fail, fixed it and saw it pass. */
export function expectFixCaptured(records, host) {
  const observed = (type) => records.filter((record) => record.type === type);
  expect(new Set(records.map((record) => record.host))).toEqual(new Set([host]));
  expect(records.filter(({ kind }) => kind === 'prompt')).toMatchObject([{ text: 'Fix the cart total' }]);
  expect(records.find(({ text }) => text === ANALYSIS)).toMatchObject({
    origin: 'mid_turn',
    verdict: 'save',
    file: expect.stringContaining('/responses/RESPONSE_'),
  });
  expect(
    observed('vr_check')
      .map(({ passed }) => passed)
      .sort(),
  ).toEqual([false, true]);
  expect(observed('bugfix')).toMatchObject([{ files: ['cart.js'] }]);
  const [failure, ...others] = observed('failed_attempt').filter(({ slip }) => !slip);
  expect(others).toEqual([]);
  expect(failure).toMatchObject({ status: 'resolved', recurrence: 1, fix: { changes: [{ files: ['cart.js'] }] } });
  expect(observed('failed_attempt').filter(({ slip }) => slip)).toHaveLength(1);
}

/** Importing the host's history adds nothing to what was captured live, and into a new store gives the same. */
export async function expectImportToAgree(box, history) {
  const ids = async (env) =>
    (await box.must(['export', '--all'], { env }))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).id)
      .sort();
  const live = await ids();
  await box.must(['import', `${box.home}/${history}`]);
  expect(await ids()).toEqual(live);
  const env = { JOTKEEP_HOME: `${box.home}/second-store` };
  await box.must(['import', `${box.home}/${history}`], { env });
  expect(await ids(env)).toEqual(live);
}
