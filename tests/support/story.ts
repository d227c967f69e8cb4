/** The texts and outputs of a small made-up shop, for tests that play whole sessions. */

export const analysis = (subject = 'cart total') => `## Why the ${subject} was wrong

The root cause is that \`total\` adds up prices and never looks at the quantity, because it was written when a line could only hold one item. Every caller has been getting a sum that is too low since bundles were introduced.

## How to repair the ${subject}

Multiply inside \`total\`, so that each caller gets the right sum without knowing how a line is built:

\`\`\`js
items.reduce((sum, item) => sum + item.price * item.quantity, 0);
\`\`\``;

export const failing = (name = 'counts quantity', milliseconds = 12) => ` FAIL  tests/cart.test.js > total > ${name}
AssertionError: expected 5 to be 10 // Object.is equality
 ❯ tests/cart.test.js:${milliseconds}:18

 Test Files  1 failed (1)
      Tests  1 failed | 2 passed (3)
   Duration  ${milliseconds}ms`;

export const PASSING = ' Test Files  1 passed (1)\n      Tests  3 passed (3)\n';

/** A failing test, an edit that misses, the fix, a passing test and an answer. */
export const repair = (session) =>
  session
    .prompt('Why is the cart total too low?')
    .read('src/cart.js', 'export const total = () => 0;')
    .bashFails('npm test', failing())
    .editFails('src/cart.js', 'item.cost', 'item.cost * item.quantity')
    .edit('src/cart.js', 'sum + item.price', 'sum + item.price * item.quantity')
    .bash('npm test', PASSING)
    .stop(analysis());

/** Sends the session's new payloads to the built hook, with its transcript in place. Returns the last reply. */
export async function play(box, session, { transcript = true, ...options } = {}) {
  if (transcript) session.write(box.home);
  let reply = {};
  for (const payload of session.take()) reply = await box.hook(payload, options);
  return reply;
}

export const ofKind = (records, kind) => records.filter((record) => record.kind === kind);
export const ofType = (records, type) => records.filter((record) => record.type === type);
export const lessons = (records) => ofType(records, 'failed_attempt').filter(({ slip }) => !slip);
export const idsOf = (records) => records.map(({ id }) => id).sort();
