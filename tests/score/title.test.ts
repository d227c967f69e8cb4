import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/memory/settings.ts';
import { judgeResponse } from '../../src/score/judge.ts';
import { slugOf } from '../../src/score/slug.ts';

const titleOf = (text, prompt = null, origin = 'final') =>
  judgeResponse(text, { prompt, origin }, DEFAULT_SETTINGS.responses).title;

test.each([
  [
    "the text's own title",
    '# Plan: Move invoices to `Postgres`\n\n## Context\n\nSome.',
    'go on',
    'Move invoices to Postgres',
  ],
  [
    'a heading behind a preamble',
    'Perfect! Now I have the full picture.\n\n## 🔍 Investigation Summary: Webhook retry storms\n\n### Details\n\nMany.',
    null,
    'Webhook retry storms',
  ],
  [
    'the question, where the headings say nothing',
    '## Summary\n\nIt depends.\n\n## Details\n\nEach invoice is rounded, and then the totals are.',
    'ok so why are invoice totals rounded twice?',
    'Why are invoice totals rounded twice?',
  ],
  [
    'a request without its courtesies',
    'Done.',
    'Hey Claude, can you please add paging to the invoice list?',
    'Add paging to the invoice list',
  ],
  [
    'the cause, where the prompt is a pasted command',
    'Found it! The issue is that the proxy strips the cookie header. Without the cookie the proxy answers 401.',
    '$ curl --silent --fail localhost/login',
    'The proxy strips the cookie header',
  ],
  [
    'the sentence under "Root cause"',
    'All tests pass.\n\n## Root cause\n\n`tar` follows symlinks by default.\n\n## Fix\n\nA flag.',
    'yes',
    'tar follows symlinks by default',
  ],
  [
    'no comment in code',
    '```sh\n# install the packages\nnpm ci\n```',
    'how do I set up the monorepo?',
    'How do I set up the monorepo?',
  ],
  [
    'the first clause of a long sentence',
    'The nightly export holds a table lock on invoices because the report reads every row twice within one long transaction.',
    null,
    'The nightly export holds a table lock on invoices',
  ],
  [
    'Chinese',
    '## 总结\n\n好的。连接池在异常时没有释放连接。',
    'why does the connection pool run dry?',
    '连接池在异常时没有释放连接',
  ],
  [
    'Japanese',
    '## まとめ\n\nはい。',
    'トランザクションが閉じないのはなぜですか？',
    'トランザクションが閉じないのはなぜですか？',
  ],
  [
    'Russian',
    '## Итог\n\nПул соединений исчерпан из-за открытых транзакций.',
    null,
    'Пул соединений исчерпан из-за открытых транзакций',
  ],
  [
    'a first heading that says enough',
    '## Why the refund is off by a cent\n\nThe problem is that `total` adds up prices and never looks at the quantity.\n\n## Fix\n\nThe cart total now multiplies.',
    null,
    'Why the refund is off by a cent',
  ],
  ['a bare acknowledgement', 'Done.', null, 'Done.'],
  ['bare code', '```\nls\n```', null, 'Code'],
  ['nothing', ' ', null, 'Untitled'],
])('takes %s', (_, text, prompt, expected) => {
  expect(titleOf(text, prompt)).toBe(expected);
});

test('names a remark between tool calls after its own step', () => {
  const prompt = 'Why does the nightly invoice export hang?';
  expect(titleOf('Great! Now let me read the scheduler config:', prompt, 'mid_turn')).toBe('Read the scheduler config');
});

test.each([
  ["Why doesn't `fetch()` time out?", 'why-doesnt-fetch-time-out'],
  ['../../etc/passwd: a <b> "c" | d\\e', 'etc-passwd-a-b-c-d-e'],
  ['The nightly export holds a table lock on invoices', 'the-nightly-export-holds-a-table-lock'],
  ['Cafe\u0301 Übersicht', 'café-übersicht'],
  ['连接池：没有释放', '连接池-没有释放'],
  ['การเชื่อมต่อ', 'การเชื่อมต่อ'],
  ['🎉 ?!', 'untitled'],
])('the slug of %s is %s', (title, expected) => {
  expect(slugOf(title)).toBe(expected);
});

test('a slug is short, whole and safe as a file name', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', size: 'large' }), (title) => {
      const slug = slugOf(title);
      expect(slug).toMatch(/^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}-]*[\p{L}\p{M}\p{N}])?$/u);
      expect(slug.length).toBeLessThanOrEqual(45);
    }),
    { seed: 1 },
  );
});
