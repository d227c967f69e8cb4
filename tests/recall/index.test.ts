import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { idOf } from '../../src/memory/ids.ts';
import { retractRecord } from '../../src/store/records.ts';
import { Shelf } from '../../src/store/search-shelf.ts';
import { stem } from '../../src/store/search-stem.ts';
import { countTerms } from '../../src/store/search-terms.ts';
import { noteWipeDue, wipeIfDue } from '../../src/store/wipe.ts';
import { ids, PROJECT, shop } from './shop.ts';

test.each([
  'cache caches cached caching',
  'retry retries retried retrying',
  'stop stops stopped stopping',
  'name names named naming',
  'use uses used using',
  'fix fixes fixed fixing',
  'add adds added adding',
  'migrate migrated migration migrations',
  'parse parser parsers parsing',
  'class classes',
  'status statuses',
  'сервер сервера серверу серверами',
])('one stem: %s', (forms) => {
  expect(new Set(forms.split(' ').map(stem)).size).toBe(1);
});

test.each(['note not', 'plane plan', 'string str', 'need ne'])('two stems: %s', (words) => {
  expect(new Set(words.split(' ').map(stem)).size).toBe(2);
});

test('every term is one token to SQLite', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 60 }), fc.string(), (wide, ascii) => {
      for (const term of countTerms(wide + ascii).keys()) {
        expect(term).toMatch(/^[a-z\d.+#\u0080-\uffff]+$/);
        expect(term.isWellFormed()).toBe(true);
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
});

test('after any writes, retractions and rollbacks, and however it lagged, the index holds exactly what is stored', () => {
  const WORDS = ['apple', 'birch', 'cedar'];
  const change = fc.record({
    slot: fc.nat(3),
    word: fc.constantFrom(...WORDS, null),
    verdict: fc.constantFrom('save', 'skip'),
    session_id: fc.constantFrom('a', 'b'),
  });
  const box = shop();
  let stored = new Map();
  fc.assert(
    fc.property(
      fc.array(change, { maxLength: 6 }),
      fc.nat(4),
      fc.nat(3),
      fc.boolean(),
      (changes, luck, lag, isRead) => {
        box.store.indexMayLag = lag;
        const next = new Map(stored);
        const transaction = () =>
          box.store.write(() => {
            for (const { slot, word, ...fields } of changes) {
              const id = idOf(String(slot));
              if (word) next.set(id, box.answer('', word, { id, ...fields }));
              else if (next.delete(id)) retractRecord(box.store, id);
            }
            if (luck === 0) throw new Error('rolled back');
            stored = next;
          });
        if (luck === 0) expect(transaction).toThrow('rolled back');
        else transaction();
        if (!isRead) return;

        const records = [...stored.values()];
        const [everything, lessons] = ['everything', 'lessons'].map((part) => new Shelf(box.store, PROJECT, part));
        const saved = records.filter(({ verdict }) => verdict === 'save');
        expect([everything.records, lessons.records]).toEqual([records.length, saved.length]);
        for (const word of WORDS) {
          const having = (list) => list.filter(({ text }) => text === word);
          expect(ids(box.search(word)).sort()).toEqual(ids(having(records)).sort());
          expect(everything.frequencyOf([stem(word)])).toBe(having(records).length);
          expect(lessons.frequencyOf([stem(word)])).toBe(having(saved).length);
        }
      },
    ),
    { seed: 3, numRuns: 600 },
  );
});

test.each([0, 40])('no word of an erased record stays in the file, beside %i others', (others) => {
  const box = shop();
  for (let index = 0; index < others; index++) box.prompt(`ordinary remark ${index}`);
  const secret = box.prompt('zqxjkvw9 first');
  box.put({ ...secret, text: 'wvkjxqz8 second' });
  const bytes = () => {
    noteWipeDue(box.store);
    wipeIfDue(box.store);
    return readFileSync(box.store.path, 'latin1');
  };
  expect(bytes()).toContain('vkjxqz8!');

  const { id, project, session_id, created_at } = secret;
  box.put({ kind: 'forgotten', id, project, session_id, created_at });
  expect(bytes()).not.toMatch(/qxjkvw9|vkjxqz8/);
  expect(box.search('wvkjxqz8')).toEqual([]);
});
