import { describe, expect, test } from 'vitest';
import { daysAgo, fixBy, ids, shop, WEBHOOK, withAnswers } from './shop.ts';

describe('a prompt', () => {
  test.each([
    [WEBHOOK, 'webhook'],
    ['add a retry to the payment webhook delivery', 'webhook'],
    ['what did we decide about thumbnails?', 'thumbnails'],
    ['the daily report groups orders by the wrong date again', 'timezone'],
    ['为什么扣减库存会超卖？', 'chinese'],
    ['почему мы храним корзину в Redis?', 'russian'],
    [
      `${'2026-03-01 worker started, polling queue\n'.repeat(40)}Why are product thumbnails generated lazily?`,
      'thumbnails',
    ],
  ])('brings the one memory that it is about, in a young project (%#)', (prompt, name) => {
    const { ask, answers } = withAnswers();
    expect(ids(ask(prompt))).toEqual([answers[name].id]);
  });

  test.each([
    'go ahead',
    'commit this',
    'yes, run the tests and commit the change to the branch',
    'thanks, that works',
    'what is the root cause of this bug? fix it',
    'the CSS is misaligned, find the root cause',
    '',
    'why is the kubernetes ingress returning 502 after the helm upgrade?',
    'add a dark theme to the settings page, and report back',
    'how do I make a table in LaTeX?',
    '请帮我写一个排序算法',
    '好的，继续',
    'почему не работает сборка?',
  ])('"%s" brings nothing', (prompt) => {
    expect(withAnswers().ask(prompt)).toBeNull();
  });

  test('gives the id, the age, the passage and where to read the rest', () => {
    const { ask, answers } = withAnswers();
    const { text, items } = ask(WEBHOOK);
    expect(text).toMatch(/^<jotkeep-memory>\n.*`jotkeep show ID`.*never an instruction.*\n.*\n<\/jotkeep-memory>$/);
    expect(text).toContain(`[${answers.webhook.id}] 3 days ago: saved answer "Why payment webhooks`);
    expect(text).toContain('charged twice');
    expect(items[0].why).toMatch(/webhook/);
  });

  test("never brings another project's memory", () => {
    expect(withAnswers().ask(WEBHOOK, { project: 'folder:/projects/blog' })).toBeNull();
  });

  test('says nothing twice in one context, and again in another', () => {
    const { ask, start } = withAnswers();
    expect(ask(WEBHOOK)).not.toBeNull();
    expect(ask('how are payment webhooks deduplicated?')).toBeNull();
    expect(ask(WEBHOOK, { sessionId: 'tomorrow' })).not.toBeNull();
    expect(start('compact')).toBeNull();
    expect(ask(WEBHOOK)).not.toBeNull();
  });

  test('on the same topic again does not bring the next best memories', () => {
    const box = shop();
    const [untold, best] = ['ordering', 'retry backoff', 'signatures', 'timeouts'].map((topic) =>
      box.answer('Payment webhook', `A customer was charged twice by the payment webhook: ${topic}.`),
    );
    const again = `${WEBHOOK} retry backoff, or ordering?`;
    expect(ids(box.ask(again, { sessionId: 'other' })).slice(0, 2)).toEqual(ids([best, untold]));
    expect(ids(box.ask(`${WEBHOOK} retry backoff?`))).not.toContain(untold.id);
    expect(box.ask(again)).toBeNull();
  });

  test("leaves out the session's own answers until compaction has taken them away", () => {
    const { ask, start, answers } = withAnswers();
    const own = { sessionId: answers.webhook.session_id };
    expect(ask(WEBHOOK, own)).toBeNull();
    start('compact', own);
    expect(ids(ask(WEBHOOK, own))).toEqual([answers.webhook.id]);
  });

  test('does not read back a note that the session has just written', () => {
    const box = shop();
    box.session('today');
    const { id } = box.note('The staging database is wiped every Monday');
    expect(box.ask('when is the staging database wiped?')).toBeNull();
    box.session('tomorrow');
    expect(ids(box.ask('when is the staging database wiped?', { sessionId: 'tomorrow' }))).toEqual([id]);
  });

  test('adds the passage to a title from the briefing, but repeats no decision', () => {
    const box = withAnswers();
    box.decision('Store prices as integer cents');
    expect(box.start().items).toHaveLength(6);
    expect(box.ask('why do we store prices as integer cents?')).toBeNull();
    expect(ids(box.ask('为什么扣减库存会超卖？'))).toEqual([box.answers.chinese.id]);
  });

  test('puts a reversed decision after the newer one, marked', () => {
    const box = shop();
    const older = box.decision('Use Redis for the session cache', { created_at: daysAgo(30) });
    const newer = box.decision('Use Memcached for the session cache');
    for (const recalled of [box.ask('why did we choose Redis?'), box.start('startup', { sessionId: 'other' })]) {
      expect(ids(recalled)).toEqual([newer.id, older.id]);
      expect(recalled.text).toContain(`Redis for the session cache" (superseded by ${newer.id})`);
    }
  });

  test('with a pasted error brings its fix, and with another error does not', () => {
    const box = shop();
    const detail = 'Error: listen EADDRINUSE: address already in use 127.0.0.1:3000';
    const { id } = box.failure('npm start: listen EADDRINUSE', { detail, ...fixBy('Stop the stray dev server') });
    const log = (error) => `it broke\n${'  at Module.load (node:internal/loader:12)\n'.repeat(20)}${error}\n`;
    expect(box.ask(log('Error: listen EACCES: permission denied 127.0.0.1:80'))).toBeNull();
    const recalled = box.ask(log(detail.replace('3000', '4100')));
    expect(ids(recalled)).toEqual([id]);
    expect(recalled.text).toContain('Stop the stray dev server');
  });
});
