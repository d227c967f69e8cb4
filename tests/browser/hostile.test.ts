import { expect, test } from 'vitest';
import { ANSWER } from '../support/library.ts';
import { sandbox } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcript.ts';
import { goTo, openViewer, overflowOf, textOf } from './page.ts';

const TAG = '<img src=x onerror=alert(1)>';
const HOSTILE = `# ${TAG}

<script>alert(2)</script>

<iframe src="https://remote.example"></iframe><style>body { display: none }</style><button data-key="j">Press</button>

[script](javascript:alert(3)) [cased](JaVaScRiPt:alert(4)) [entity](&#106;avascript:alert(5)) <javascript:alert(6)>
[data](data:text/html,hello) [file](file:///notes.txt) [own](/api/library) [bare](//remote.example) setup.py
[web](https://remote.example/page "a\\" onmouseover=\\"alert(7)")

![pixel](https://remote.example/pixel.png) ![own](/icon.svg)

\`\`\`html"><script>alert(8)</script>
</code></pre>${TAG}
\`\`\`

\`\`\`html
<span class="hljs-tag">&lt;b&gt;</span>${TAG}
\`\`\`

\`\`\`constructor
x
\`\`\`

\`\`\`__proto__
x
\`\`\`

| ${TAG} |
|---|
| ${'wide'.repeat(200)} |

${'unbroken'.repeat(200)}

${ANSWER}`;

async function expectInert(page) {
  const active = 'script, iframe, style, img, object, embed, form, [onerror], [onmouseover], .markdown [data-key]';
  expect(await page.locator('main').locator(active).count()).toBe(0);
  expect(await overflowOf(page)).toEqual([]);
}

test('stored text stays text in every view', async () => {
  const box = sandbox();
  const cwd = box.repository(TAG);
  const failure = [`make ${JSON.stringify(TAG)}`, `error: ${TAG} is not defined`];
  const session = claudeSession({ cwd, branch: TAG })
    .prompt(`Explain ${TAG} please`)
    .tool('TodoWrite', { todos: [{ content: TAG, status: 'pending' }] })
    .bashFails(...failure)
    .bashFails(...failure)
    .edit(`${TAG}.html`, '<b>', `</pre>${TAG}`)
    .bash(failure[0], 'done')
    .stop(HOSTILE)
    .prompt('Which one?')
    .stop(`We decided to use \`${TAG}\` instead of a script, because it is shorter than the alternative.`);
  await box.must(['import', session.write(box.home)]);
  const { page } = await openViewer(box, { viewer: { cwd } });
  await textOf(page.locator('h1')).toBe(TAG);
  await expectInert(page);

  for (const view of ['Search', 'Sessions', 'Failures', 'Decisions', 'Answers']) {
    await goTo(page, view);
    if (view === 'Search') await page.getByRole('searchbox').fill(TAG);
    await textOf(page.locator(view === 'Sessions' ? '.timeline' : 'article')).toContain(TAG);
    await expectInert(page);
  }

  const answer = page.locator('.markdown');
  await textOf(answer).toContain('<script>alert(2)</script>');
  expect((await answer.locator('.code pre').allInnerTexts()).slice(0, 2)).toEqual([
    `</code></pre>${TAG}`,
    `<span class="hljs-tag">&lt;b&gt;</span>${TAG}`,
  ]);
  const links = await answer.locator('a').evaluateAll((all) => all.map(({ href, rel }) => [href, rel]));
  expect(links.map(([href]) => new URL(href).origin)).toEqual(links.map(() => 'https://remote.example'));
  expect(links).toContainEqual(['https://remote.example/page', 'noopener noreferrer']);
  expect(links).toContainEqual(['https://remote.example/pixel.png', 'noopener noreferrer']);
});

test('Markdown that is huge or nested without end is still shown', async () => {
  const box = sandbox();
  const texts = {
    emphasis: `${'*a **b '.repeat(6000)}core${' b** a*'.repeat(6000)}`,
    quotes: `${'> '.repeat(20_000)}core`,
    brackets: `${'['.repeat(40_000)}core`,
    table: `${'|a'.repeat(3000)}\n${'|-'.repeat(3000)}\n${'core\n'.repeat(3000)}`,
    code: `\`\`\`js\n${'/*"`${(core\n'.repeat(1500)}\`\`\``,
    long: `${'A line of prose with a core.\n'.repeat(70_000)}The very end`,
  };
  const session = claudeSession({ cwd: box.home });
  for (const [name, text] of Object.entries(texts)) session.prompt(name).stop(text);
  await box.must(['import', session.write(box.home)]);
  const answers = (await box.records()).filter(({ kind }) => kind === 'response');
  expect(answers.map(({ prompt }) => prompt)).toEqual(Object.keys(texts));

  const { page, viewer } = await openViewer(box);
  for (const { id, prompt } of answers) {
    await page.goto(`${viewer.origin}/records/${id}`);
    await textOf(page.locator('.asked blockquote')).toBe(prompt);
    expect((await page.locator('.markdown').textContent()).includes('core'), prompt).toBe(true);
  }
  expect((await page.locator('.markdown').textContent()).endsWith('The very end')).toBe(true);
});
