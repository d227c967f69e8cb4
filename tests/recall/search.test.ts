import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseSince } from '../../src/recall/dates.ts';
import { daysAgo, ids, NOW, shop, withAnswers } from './shop.ts';

const marked = ({ snippet, highlights }) => highlights.map(([start, end]) => snippet.slice(start, end));

describe('words', () => {
  const FOUND = [
    ["the customer's address doesn't validate", ["customer's", 'customer’s', "doesn't validate"]],
    ['the column is NOT NULL', ['NOT', 'NOT NULL', 'NULL AND OR']],
    [
      'see src/billing/invoice_total.py:40',
      ['src/billing/invoice_total.py', 'invoice_total.py', 'billing', 'invoiceTotal'],
    ],
    ['rewrote the codec in C++', ['C++', 'c++ codec']],
    ['call parseHTTPHeaders first', ['parseHTTPHeaders', 'parse_http_headers', 'http header', 'parsehttpheaders']],
    ['upgrade to v2.14.1 of left-pad', ['2.14.1', 'v2.14.1', 'leftpad']],
    ['le résumé du café Straße', ['resume', 'CAFÉ', 'cafe\u0301', 'strasse']],
    ['ошибка подключения к серверу', ['Ошибки', 'подключение', 'сервер']],
    ['데이터베이스에서 연결이 끊어졌습니다', ['데이터베이스', '연결', '연결'.normalize('NFD')]],
    ['我们需要修复缓存失效的问题', ['缓存', '失效', '缓', '为什么缓存会失效']],
    ['ログインの後でOAuthトークンが消える', ['トークン', 'ログイン', 'oauth', 'なぜ消えるの']],
    ['한글 파일.txt'.normalize('NFD'), ['한글']],
    ['ＡＢＣ１２３ widget', ['abc123']],
    ['การเชื่อมต่อฐานข้อมูลล้มเหลว', ['ฐานข้อมูล']],
    ['فشل الاتصال بالخادم', ['اتصال']],
    ['डेटाबेस कनेक्शन विफल', ['कनेक्शन']],
    ['retries were queued and policies applied', ['retry', 'queue', 'policy', 'applying']],
    ['the importer hung on a lock', ['hang']],
    ['moved the db migrations', ['database']],
    ['authentication middleware', ['authenticaton', 'midleware', 'middelware', 'middlewares']],
  ];

  test.each(FOUND)('"%s" is found, and the word marked', (text, queries) => {
    const box = shop();
    const records = FOUND.map(([each]) => box.prompt(each));
    for (const query of queries) {
      const [first] = box.search(query);
      expect(first?.id, query).toBe(records.find((record) => record.text === text).id);
      expect(first.highlights, query).not.toEqual([]);
    }
  });

  test('C++, C# and C are told apart', () => {
    const box = shop();
    const records = ['C', 'C++', 'C#'].map((language) => box.prompt(`port it to ${language} soon`));
    expect([box.search('C++')[0].id, box.search('C#')[0].id]).toEqual(ids(records.slice(1)));
  });

  test('a word that is there is not taken for a typo of another', () => {
    const box = shop();
    const [, shard] = [box.prompt('the shared folder'), box.prompt('the shard key')];
    expect(ids(box.search('shard'))).toEqual([shard.id]);
    expect(box.search('zeppelin')).toEqual([]);
  });

  test('an unfinished last word is completed only while typing', () => {
    const box = shop();
    const { id } = box.prompt('plan the migration of invoices');
    for (const typed of ['mi', 'migr', 'migrati', 'migratio', 'the invo']) {
      expect(ids(box.search(typed, { prefix: true })), typed).toEqual([id]);
    }
    expect(box.search('invo')).toEqual([]);
    expect(box.search('invo ', { prefix: true })).toEqual([]);
  });

  test('quotes make a phrase', () => {
    const box = shop();
    const [exact] = [box.prompt('Connection reset by peer'), box.prompt('reset the peer connection')];
    expect(ids(box.search('"connection reset"'))).toEqual([exact.id]);
    expect(ids(box.search('“connection reset” peer'))).toEqual([exact.id]);
    expect(box.search('"peer reset"')).toEqual([]);
    expect(box.search('"connection reset')).toHaveLength(2);
  });

  test('the quotes in a pasted error do not hide a near match', () => {
    const box = shop();
    const { id } = box.failure('relation "orders" does not exist');
    expect(ids(box.search('ERROR: relation "refunds" does not exist'))).toEqual([id]);
  });

  test('no text is a syntax error, and every snippet is well formed', () => {
    const box = withAnswers();
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 6 }),
      fc.constantFrom('"', '*', 'NEAR(', 'a:b', '^', '-', "'", '\\', '\0', '\ud83d', '库存', 'webhook', '😀', '!', ' '),
    );
    const text = fc.array(piece, { maxLength: 40 }).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(text, text, fc.boolean(), (stored, query, prefix) => {
        box.prompt(stored.repeat(3).toWellFormed());
        for (const hit of [...box.search(query, { prefix, limit: 3 }), ...box.search('x', { file: query })]) {
          expect(hit.snippet.isWellFormed() && !hit.snippet.includes('\n')).toBe(true);
          expect(hit.highlights.flat()).toEqual(hit.highlights.flat().toSorted((a, b) => a - b));
          expect(hit.highlights.at(-1)?.[1] ?? 0).toBeLessThanOrEqual(hit.snippet.length);
        }
      }),
      { seed: 4, numRuns: 150 },
    );
  });
});

describe('ranking', () => {
  test('a later question finds its answer', () => {
    const { search, answers } = withAnswers();
    expect(search('how did we stop customers being charged twice?')[0].id).toBe(answers.webhook.id);
    expect(search('when do we resize images')[0].id).toBe(answers.thumbnails.id);
  });

  test('saved answers and decisions lead routine work', () => {
    const box = shop();
    const text = 'coupon rounding';
    const routine = [
      box.failure(text, { slip: true }),
      box.observation('discovery', text),
      box.observation('file_change', text),
    ];
    const lessons = [box.answer('', text), box.decision(text)];
    box.observation('vr_check', text);
    expect(ids(box.search(text)).slice(0, 2).sort()).toEqual(ids(lessons).sort());
    expect(ids(box.search(text))).toEqual(expect.arrayContaining(ids(routine)));
  });

  test('words that stand together beat the same words apart', () => {
    const box = shop();
    const together = box.prompt('lamp table chair rate limit sofa shelf');
    box.prompt('limit lamp table chair sofa shelf rate');
    expect(box.search('rate limit')[0].id).toBe(together.id);
  });

  test('the rest of a session counts for a record', () => {
    const box = shop();
    const wanted = box.prompt('the export stalls', { session_id: 'a' });
    box.prompt('it is the ledger', { session_id: 'a' });
    box.prompt('the export stalls');
    box.prompt('something else');
    expect(box.search('export stalls ledger')[0].id).toBe(wanted.id);
  });

  test('one long session does not crowd out the rest', () => {
    const box = shop();
    const other = box.prompt('a remark about the scheduler, among several other things');
    for (let index = 0; index < 60; index++) box.prompt(`scheduler step${index}`, { session_id: 'long' });
    expect(ids(box.search('scheduler'))).toContain(other.id);
  });

  test('a date in the question favours that time', () => {
    const box = shop();
    const at = {
      'in January': daysAgo(60),
      yesterday: daysAgo(1),
      'last week': daysAgo(9),
      'on 2025-11-04': daysAgo(136),
    };
    const records = Object.values(at).map((created_at) => box.prompt('rotate the signing key', { created_at }));
    box.prompt('rotate the signing key', { created_at: daysAgo(200) });
    expect(Object.keys(at).map((when) => box.search(`signing key ${when}`)[0].id)).toEqual(ids(records));
  });

  test('a newer decision on the same subject leads the older, even where only that matches', () => {
    const box = shop();
    const older = box.decision('Use Redis for the session cache', { created_at: daysAgo(30) });
    const newer = box.decision('Use Memcached for the session cache');
    box.decision('Use Redis for the job queue');
    expect(box.search('redis session cache').slice(0, 2)).toMatchObject([
      { id: newer.id },
      { id: older.id, superseded_by: newer.id },
    ]);
    expect(box.search('job queue')[0].superseded_by).toBeUndefined();
  });

  test('a note leads what it supersedes, and a circle of them ends', () => {
    const box = shop();
    const old = box.note('Deploy on Fridays');
    const corrected = box.note('Never at the end of a week', { supersedes: old.id });
    expect(box.search('fridays')).toMatchObject([{ id: corrected.id }, { id: old.id, superseded_by: corrected.id }]);
    box.put({ ...old, supersedes: corrected.id });
    expect(box.search('fridays')).toHaveLength(2);
  });

  test('a snippet names a file once', () => {
    const box = shop();
    box.observation('discovery', 'Read src/cart.js', { files: ['src/cart.js', 'src/cart.css'] });
    expect(box.search('cart')[0].snippet).toBe('Read src/cart.js src/cart.css');
  });

  test('the snippet is the passage with the most of the words', () => {
    const box = shop();
    const filler = 'Nothing of note happens in this sentence. '.repeat(40);
    box.answer('Long', `The cache is mentioned. ${filler}The cache is evicted by \u001b[31mpressure. ${filler}`);
    const [hit] = box.search('cache eviction');
    expect(hit.snippet).toMatch(/^…The cache is evicted by pressure\..*…$/);
    expect(marked(hit)).toEqual(['cache', 'evicted']);
  });
});

describe('filters', () => {
  function mixed() {
    const box = shop();
    const records = {
      edit: box.observation('bugfix', 'Fix tax', { files: ['src/tax/rates.ts'], branch: 'vat' }),
      lookalike: box.observation('file_change', 'Edit tax', { files: ['src/tax/old-rates.ts'] }),
      answer: box.answer('Tax', 'Look in `src/tax/rates.ts`.', { created_at: daysAgo(40) }),
      remark: box.answer('', 'Tax is done.', { verdict: 'skip' }),
      failure: box.failure('tax test failed', { created_at: daysAgo(50), last_seen_at: daysAgo(1) }),
      elsewhere: box.prompt('tax', { project: 'folder:/projects/blog' }),
    };
    return { box, names: (hits) => Object.keys(records).filter((name) => ids(hits).includes(records[name].id)) };
  }

  test.each([
    [{ type: 'bugfix' }, ['edit']],
    [{ type: 'observation' }, ['edit', 'lookalike', 'failure']],
    [{ type: 'response' }, ['answer', 'remark']],
    [{ type: 'saved' }, ['answer']],
    [{ file: 'rates.ts' }, ['edit', 'answer']],
    [{ file: 'src\\tax\\rates.ts' }, ['edit', 'answer']],
    [{ file: 'src/tax/' }, ['edit', 'lookalike', 'answer']],
    [{ branch: 'vat' }, ['edit']],
    [{ since: daysAgo(7) }, ['edit', 'lookalike', 'remark', 'failure']],
    [{ project: null }, ['edit', 'lookalike', 'answer', 'remark', 'failure', 'elsewhere']],
    [{ project: 'folder:/nowhere' }, []],
  ])('%j, with a query and without', (filter, expected) => {
    const { box, names } = mixed();
    expect(names(box.search('tax', filter))).toEqual(expected);
    expect(names(box.search('', filter))).toEqual(expected);
  });

  test('follow a record whose time or branch is corrected', () => {
    const box = shop();
    const record = box.prompt('tax', { created_at: daysAgo(40) });
    box.put({ ...record, created_at: daysAgo(1) });
    expect(ids(box.search('tax', { since: daysAgo(7) }))).toEqual([record.id]);
    box.put({ ...record, branch: 'fix/税-1' });
    expect(['fix/税-1', 'fix/币-1', 'main'].map((branch) => box.search('tax', { branch }).length)).toEqual([1, 0, 0]);
  });

  test('an unknown type names the known ones', () => {
    expect(() => shop().search('tax', { type: 'bug' })).toThrow(/no type "bug"/);
  });

  test.each([
    ['last week', new Date(2026, 2, 13)],
    ['yesterday', new Date(2026, 2, 19)],
    ['3 days ago', new Date(2026, 2, 17)],
    ['2 weeks', new Date(2026, 2, 6)],
    ['2d', new Date(2026, 2, 18, 15)],
    ['saturday', new Date(2026, 2, 14)],
    ['June', new Date(2025, 5, 1)],
    ['2026-03-01', new Date(2026, 2, 1)],
    ['2025', new Date(2025, 0, 1)],
    ['this week', new Date(2026, 2, 15)],
    ['this month', new Date(2026, 2, 1)],
    ['2026-03-01T10:00:00Z', new Date('2026-03-01T10:00:00Z')],
  ])('since "%s"', (text, date) => {
    expect(parseSince(text, new Date(2026, 2, 20, 15))).toBe(date.toISOString());
  });

  test.each(['', 'soonish', '2026-13-45', 'the day before the launch yesterday'])('"%s" is no date', (text) => {
    expect(() => parseSince(text, new Date(NOW))).toThrow(/is not a date/);
  });
});
