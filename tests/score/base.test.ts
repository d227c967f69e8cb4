import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/memory/settings.ts';
import { judgeResponse } from '../../src/score/judge.ts';
import { countWords } from '../../src/score/words.ts';

const CONTEXT = { prompt: null, origin: 'final' } as const;
const BASE = { ...DEFAULT_SETTINGS.responses, contentSignals: false };

const judge = (text, settings = BASE) => judgeResponse(text, CONTEXT, settings);
const points = (text) => Object.fromEntries(judge(text).signals.map(({ name, points }) => [name, points]));
const words = (count) => `${Array(count).fill('ledger').join(' ')}.`;
const fence = (code = 'run()') => `\`\`\`\n${code}\n\`\`\`\n\n`;
const FILLER = `${words(45)}\n\n`;
const TABLE = 'a | b\n--- | ---\n1 | 2\n\n';
const LIST = '- one\n- two\n- three\n\n';

describe('the base score', () => {
  test.each([
    ['one code block', FILLER + fence(), { 'code blocks': 4 }],
    ['at most three code blocks', FILLER + fence().repeat(5), { 'code blocks': 12 }],
    ['at most four headings', FILLER + '## Part\n'.repeat(6), { headings: 12 }],
    ['an underlined heading', `Part\n====\n\n${FILLER}`, { headings: 3 }],
    ['no heading below level 4', `#### Four\n##### Five\n${FILLER}`, { headings: 3 }],
    ['tables once', FILLER + TABLE + TABLE, { table: 4 }],
    ['no table for pipes in prose', `Run a | b | c\nthen d | e | f\n\n${FILLER}`, {}],
    ['no list of two', `${FILLER}- one\n- two`, {}],
    ['a shallow list', FILLER + LIST, { list: 2, 'shallow list': -2 }],
    ['a list under a heading', `# Parts\n${FILLER}${LIST}`, { headings: 3, list: 2 }],
    ['a list in 100 words', `${words(97)}\n\n${LIST}`, { list: 2, length: 1 }],
    ['numbered and nested items', `${words(100)}\n\n1. one\n   - two\n2) three`, { list: 2, length: 1 }],
    ['three paragraphs', `${words(15)}\n\n`.repeat(3), { paragraphs: 2 }],
    ['no short paragraphs', `${words(5)}\n\n`.repeat(9), {}],
    ['four code spans', `${FILLER}\`a\` \`b\` \`c\` \`\`d \` e\`\``, { 'inline code': 1 }],
    ['no spans inside code', FILLER + fence('`a` `b` `c` `d`'), { 'code blocks': 4 }],
    ['a fence of tildes', `${FILLER}~~~\nrun()\n~~~`, { 'code blocks': 4 }],
    ['a fence around a fence', `${FILLER}\`\`\`\`md\n${fence()}${fence()}\`\`\`\``, { 'code blocks': 4 }],
    ['an unclosed fence', `${FILLER}\`\`\`sh\n# a comment\nrun`, { 'code blocks': 4 }],
    ['a fence in a list item', `${FILLER}1. Run:\n   \`\`\`\n   make\n   \`\`\``, { 'code blocks': 4 }],
    ['no headings or items inside code', FILLER + fence('# a\n# b\n- c\n- d\n- e'), { 'code blocks': 4 }],
  ])('counts %s', (_, text, expected) => {
    expect(points(text)).toEqual(expected);
  });

  test.each([
    [79, undefined],
    [80, 1],
    [149, 1],
    [150, 2],
    [299, 2],
    [300, 4],
  ])('gives %i words %s points', (count, expected) => {
    expect(points(words(count)).length).toBe(expected);
  });

  test('saves from 5, asks from 2, and follows other thresholds', () => {
    const texts = [words(80), words(150), words(300), `${words(80)}\n\n${fence()}`];
    expect(texts.map((text) => judge(text).verdict)).toEqual(['skip', 'ask', 'ask', 'save']);
    const eager = { ...BASE, saveAt: 4, askAt: 1 };
    expect(texts.map((text) => judge(text, eager).verdict)).toEqual(['ask', 'ask', 'save', 'save']);
  });

  test('is the same with a byte order mark, Windows line ends, or a megabyte of white space', () => {
    const parts = ['# Ledger\n', FILLER, fence(), LIST, TABLE];
    const clean = judge(parts.join('\n'));
    expect(clean.score).toBe(13);
    expect(judge(`\ufeff${parts.join('\n').replaceAll('\n', '\r\n')}`)).toEqual(clean);
    expect(judge(parts.join('\n'.repeat(250_000)))).toEqual(clean);
    expect(judge(parts.join(`${' '.repeat(250_000)}\n`))).toEqual(clean);
  });
});

describe.each([
  ['the base score', BASE],
  ['default settings', DEFAULT_SETTINGS.responses],
])('skipping before scoring, with %s', (_, settings) => {
  test.each([
    ['', 'too short'],
    [words(39), 'too short'],
    [`Like this:\n\n${fence()}`, 'too short'],
    [`Sure! ${words(60)}`, 'acknowledgement'],
    [`**Done.** ${words(60)}\n\n${fence()}`, 'acknowledgement'],
    [`✅ Perfect — ${words(60)}`, 'acknowledgement'],
    [`No, ${words(60)}`, 'acknowledgement'],
    [`Okay so ${words(117)}`, 'acknowledgement'],
    [`${words(45)} Which one do you mean?`, 'question back'],
    [`${words(45)}\n\n${fence()}Is it this one, e.g. the first?`, 'question back'],
    [`${'这个账本的迁移'.repeat(12)}。你要哪一个？`, 'question back'],
  ])('skips %#', (text, name) => {
    expect(judge(text, settings)).toMatchObject({ verdict: 'skip', score: 0, signals: [{ name, points: 0 }] });
  });

  test.each([
    `Okay so ${words(118)}`,
    `No, that would corrupt the ledger. Two writers share one row. ${words(40)}\n\n${fence()}`,
    `No, that would corrupt the ledger, because two writers share one row. ${words(40)}`,
    `No rows come back because the join is inner. ${words(40)}`,
    `No-op writes are dropped. ${words(40)}`,
    `Right now the cache is cold. ${words(40)}`,
    `Yesterday's run shows it. ${words(40)}`,
    `- ${words(20)}\n- ${words(20)}\n- ${words(20)}\n\nShall I proceed?`,
    `${'先把账本里的全部数据迁移到新建的表格中然后再切换流量和删除旧表。'.repeat(3)}要继续吗？`,
    `${'ระบบจะย้ายข้อมูลบัญชีทั้งหมดไปยังตารางใหม่ก่อนเปิดใช้งาน '.repeat(4)}ดำเนินการต่อไหม?`,
  ])('scores %#', (text) => {
    const names = judge(text, settings).signals.map(({ name }) => name);
    expect(names.filter((name) => ['too short', 'acknowledgement', 'question back'].includes(name))).toEqual([]);
  });

  test.each([fence().repeat(3), `## Retry\n\n${fence()}It waits a second. Then it tries again.`])(
    'saves a short answer that its structure carries %#',
    (text) => {
      expect(judge(text, settings).verdict).toBe('save');
    },
  );
});

describe('words', () => {
  test.each([
    [
      'zh',
      '连接池耗尽的原因是每个请求都打开了一个新的事务，但是在发生异常的时候没有释放连接，所以后面的请求只能一直等待。',
    ],
    [
      'ja',
      'コネクションプールが枯渇する原因は、例外が発生したときにトランザクションを閉じていないことです。後続のリクエストは空きを待ち続けます。',
    ],
    ['th', 'สาเหตุที่การเชื่อมต่อหมดคือทุกคำขอเปิดธุรกรรมใหม่ แต่ไม่ได้คืนการเชื่อมต่อเมื่อเกิดข้อผิดพลาด คำขอถัดไปจึงต้องรอไปเรื่อยๆ'],
    ['ko', '연결 풀이 고갈되는 이유는 예외가 발생했을 때 트랜잭션을 닫지 않기 때문입니다.'],
    ['ru', 'Пул соединений исчерпан, потому что транзакция не закрывается при ошибке.'],
  ])('in %s are within a fifth of what a dictionary finds', (locale, text) => {
    const segments = [...new Intl.Segmenter(locale, { granularity: 'word' }).segment(text)];
    const ratio = countWords(text) / segments.filter(({ isWordLike }) => isWordLike).length;
    expect(Math.abs(ratio - 1)).toBeLessThan(0.2);
  });

  test('are not marks or emoji', () => {
    expect(countWords('## One - two | 3 → ✅ 🎉 ```')).toBe(3);
  });
});

test('any text gets a title, and a score that its signals add up to', () => {
  const pieces = fc.constantFrom(
    '# ',
    '\n',
    '\n\n',
    '```',
    '- ',
    '> ',
    '|',
    '`',
    '**',
    '😀',
    '账本。',
    '? ',
    'Done. ',
    'because ',
    FILLER,
    TABLE,
  );
  const texts = fc
    .array(fc.oneof(pieces, fc.string({ unit: 'grapheme' })), { size: 'medium' })
    .map((parts) => parts.join(''));
  const origins = fc.constantFrom('final', 'mid_turn', 'plan', 'subagent');
  fc.assert(
    fc.property(texts, fc.option(texts), origins, (text, prompt, origin) => {
      const { score, signals, title } = judgeResponse(text, { prompt, origin }, DEFAULT_SETTINGS.responses);
      expect(signals.reduce((sum, { points }) => sum + points, 0)).toBe(score);
      expect(title).toMatch(/^[^\n]{1,90}$/);
      expect(title.isWellFormed()).toBe(true);
      expect(signals).toEqual(expect.arrayContaining(judge(text).signals));
    }),
    { seed: 1, numRuns: 300 },
  );
});
