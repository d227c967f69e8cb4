import { idOf, sessionRecordId } from '../../src/memory/ids.ts';
import { IMPORTANCE } from '../../src/memory/records.ts';
import { DEFAULT_SETTINGS } from '../../src/memory/settings.ts';
import { noteRecalled } from '../../src/recall/log.ts';
import { search } from '../../src/recall/search.ts';
import { recallUnasked } from '../../src/recall/unasked.ts';
import { putRecord } from '../../src/store/records.ts';
import { memoryIn } from '../support/memory.ts';

export const PROJECT = 'folder:/projects/shop';
export const NOW = '2026-03-20T12:00:00.000Z';

export const daysAgo = (days) => new Date(Date.parse(NOW) - days * 86_400_000).toISOString();

/** A store to put records straight into. Each is in a session of its own, and a second after the last. */
export function shop({ memory = memoryIn(), project = PROJECT, root = null } = {}) {
  const { store } = memory;
  let made = 0;
  const put = (fields) => {
    made++;
    const record = {
      id: idOf('test', String(made)),
      project,
      session_id: `session-${made}`,
      created_at: new Date(Date.parse(daysAgo(3)) - 3_600_000 + made * 1000).toISOString(),
      host: 'claude',
      source: 'hook',
      branch: 'main',
      commit: null,
      ...fields,
    };
    store.write(() => putRecord(store, record));
    return record;
  };
  const observation = (type, title, more) =>
    put({
      kind: 'observation',
      type,
      title,
      importance: IMPORTANCE[type],
      detail: '',
      files: [],
      rule: type,
      evidence: '',
      tool_use_ids: [],
      recurrence: 1,
      ...more,
    });

  /** Recalls, and notes it as a hook would. */
  const recall = (occasion, { settings = DEFAULT_SETTINGS.recall, ...more } = {}) => {
    const request = { sessionId: 'today', project, root, branch: 'main', now: NOW, occasion, ...more };
    const recalled = recallUnasked(store, request, settings);
    store.write(() => noteRecalled(store, request, recalled));
    return recalled;
  };

  return {
    store,
    put,
    observation,
    prompt: (text, more) => put({ kind: 'prompt', text, ...more }),
    note: (text, more) => put({ kind: 'note', text, session_id: 'notes', ...more }),
    answer: (title, text, more) =>
      put({ kind: 'response', verdict: 'save', origin: 'final', title, text, prompt: null, file: null, ...more }),
    decision: (title, more) => observation('decision', title, { choice: title, ...more }),
    failure: (title, more) =>
      observation('failed_attempt', title, { status: 'open', last_seen_at: daysAgo(2), fix: null, ...more }),
    session: (session_id, more) =>
      put({
        kind: 'session',
        id: sessionRecordId(session_id),
        session_id,
        goal: null,
        plan: [],
        updated_at: daysAgo(1),
        ...more,
      }),

    search: (text, more) => search(store, { text, project, limit: 10, now: new Date(NOW), ...more }),
    recall,
    start: (source = 'startup', more = {}) => recall({ type: 'session-start', source }, more),
    ask: (text, more) => recall({ type: 'prompt', text }, more),
  };
}

export const ids = (list) => (list?.items ?? list ?? []).map(({ id }) => id);

export const fixBy = (summary, more) => ({
  status: 'resolved',
  fix: {
    summary,
    changes: [{ tool_use_id: 'call', title: summary, files: [], diff: '-retries = 0\n+retries = 3' }],
    ...more,
  },
});

/** A young project: five answers, each on a subject of its own. */
export function withAnswers(options) {
  const box = shop(options);
  const answers = {
    webhook: box.answer(
      'Why payment webhooks are deduplicated',
      'The payment provider delivers a webhook more than once when our reply is slow, so a customer was charged twice. ' +
        'We keep each event id in a table with a unique constraint, and drop any delivery that has been seen before.',
    ),
    thumbnails: box.answer(
      'Thumbnails are made lazily',
      'Resizing every product image at upload blocked the worker for minutes. Thumbnails are now generated on the ' +
        'first request and cached on disk, because most images are never viewed at small sizes.',
    ),
    timezone: box.answer(
      'The daily report was a day off',
      '## Root cause\n\nThe report grouped orders by the UTC date, while the warehouse works in local time. The fix converts to the ' +
        "warehouse's timezone before grouping. I ran the tests and committed the change to the branch.",
    ),
    chinese: box.answer(
      '库存扣减的并发问题',
      '两个订单同时扣减库存时会出现超卖，因为读取和写入之间没有加锁。我们改用数据库的乐观锁，失败时重试三次。',
    ),
    russian: box.answer(
      'Почему корзина хранится в Redis',
      'Корзину покупателя мы храним в Redis, потому что сессии истекают и таблица быстро разрасталась.',
    ),
  };
  return { ...box, answers };
}

/** A question that one of those answers is about. */
export const WEBHOOK = 'why was a customer charged twice by the payment webhook?';
