import { expect, test } from 'vitest';
import { successorOf } from '../../src/recall/superseded.ts';
import { daysAgo, shop } from './shop.ts';

function isReplaced(older, newer) {
  const box = shop();
  const decide = (title, more) => {
    const [question, answer] = title.split(' → ');
    return box.decision(title, { ...(answer && { rule: 'answered-question', evidence: question }), ...more });
  };
  const [first, second] = [decide(older, { created_at: daysAgo(30) }), decide(newer)];
  expect(successorOf(box.store, second)).toBeUndefined();
  return successorOf(box.store, first)?.id === second.id;
}

test.each([
  ['Use Redis for the session cache', 'Use Memcached for the session cache'],
  ['Use Redis for the session cache', 'Use Memcached instead of Redis'],
  ['Use Redis instead of Memcached', 'Use Memcached instead of Redis'],
  ['We will use Postgres for orders', 'Switch from PostgreSQL to SQLite for the orders table'],
  ['Go with Webpack', 'Replace Webpack with Vite for the admin bundle'],
  ['Which database should we use? → Postgres', 'Which database should we use? → SQLite'],
  ['会话缓存使用 Redis', '会话缓存使用 Memcached'],
])('"%s" is replaced by "%s"', (older, newer) => {
  expect(isReplaced(older, newer)).toBe(true);
});

test.each([
  ['Use Redis for the session cache', 'Use Redis for the job queue'],
  ['Use Redis for the job queue', 'Use Memcached instead of Redis for the session cache'],
  ['Use Vite instead of Webpack', 'Use esbuild instead of Webpack for the worker scripts'],
  ['Use Redis for the session cache', 'Use Redis for the session cache'],
  ['How should I proceed? → Split the module', 'How should I proceed? → Wait for the vendor'],
  ['Store prices as integer cents', 'Store timestamps as UTC'],
])('"%s" stands beside "%s"', (older, newer) => {
  expect(isReplaced(older, newer)).toBe(false);
});
