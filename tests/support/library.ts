import { onTestFinished } from 'vitest';
import { COMMAND, sandbox } from './sandbox.ts';
import { claudeSession } from './transcript.ts';
import { startViewer } from './viewer.ts';

export const QUESTION = 'Why is the basket total a cent short?';
export const ANSWER = `## The basket total loses a cent

The root cause is that each line is rounded before the sum is taken, because \`lineTotal\` returns a float and the basket adds those floats together.

\`\`\`ts
const total = lines.reduce((sum, line) => sum + line.cents, 0);
\`\`\`

## The trade-off

| Approach | Drift |
|---|--:|
| Whole cents | none |
| Floats | a cent |

Keeping whole cents costs a migration, but it is the only approach that cannot drift, however many lines a basket has.`;
export const SHORT_ANSWER = 'Yes, the gazebo ships on Monday.';
const FAILING = `FAIL  src/basket.test.ts > adds the lines
AssertionError: expected 1099 to be 1100
 Test Files  1 failed (1)
      Tests  1 failed | 3 passed (4)`;

const todos = (...statuses) => ({
  todos: ['Find the cause', 'Count in cents', 'Migrate old orders'].map((content, index) => ({
    content,
    status: statuses[index],
  })),
});

/** Two projects: `shop`, with an answer, a plan, a decision and a failure that is fixed at the second try, and `blog`. */
export async function filledSandbox() {
  const box = sandbox();
  const [shop, blog] = [box.repository('shop'), box.repository('blog')];
  box.write('shop/src/basket.ts', '');
  const session = claudeSession({ cwd: shop })
    .prompt(QUESTION)
    .tool('TodoWrite', todos('in_progress', 'pending', 'pending'))
    .read('src/basket.ts', 'export const basket = [];')
    .read('README.md', '# shop')
    .bashFails('npx vitest run', FAILING)
    .edit('src/basket.ts', 'const total = Math.floor(sum);', 'const total = Math.ceil(sum);')
    .bashFails('npx vitest run', FAILING)
    .edit('src/basket.ts', 'const total = Math.ceil(sum);', 'const total = sumOfCents(lines);')
    .bash('npx vitest run', ' Test Files  1 passed (1)\n      Tests  4 passed (4)')
    .tool('TodoWrite', todos('completed', 'completed', 'pending'))
    .stop(ANSWER)
    .prompt('How should we store prices?')
    .stop('We decided to store prices as integer cents instead of floats, because floats drift when they are summed.')
    .wait(24 * 60 * 60 * 1000)
    .prompt('Does the gazebo ship soon?')
    .stop(SHORT_ANSWER);
  session.write(box.home);
  claudeSession({ cwd: blog }).prompt('Rename the marmalade post').stop('It is renamed.').write(box.home);
  await box.must(['import', '--files']);
  return { ...box, shop, blog, session };
}

/** A viewer that stops when the test ends. */
export async function viewerFor(box, { cwd = box.shop ?? box.home, args = undefined, env = {} } = {}) {
  const viewer = await startViewer(COMMAND, { cwd, env: { ...box.env, ...env } }, args);
  onTestFinished(() => viewer.stop());
  return { ...viewer, json: async (path, method) => (await viewer.ask(path, method)).json() };
}
