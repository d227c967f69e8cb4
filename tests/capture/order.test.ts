import fc from 'fast-check';
import { expect, test } from 'vitest';
import { forget } from '../../src/capture/forget.ts';
import { storeEntries } from '../../src/capture/ingest.ts';
import { Intake } from '../../src/capture/intake.ts';
import { receiveRecords } from '../../src/capture/receive.ts';
import { hostNamed } from '../../src/hosts/registry.ts';
import { parseRecord } from '../../src/memory/record-schema.ts';
import { exported, memoryIn } from '../support/memory.ts';
import { analysis, failing, idsOf, PASSING } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const RUNS = { seed: 20_270_102, numRuns: Number(process.env.PROPERTY_RUNS ?? 40) };
const host = hostNamed('claude');

const MOVES = [
  (session, n) => session.prompt(['Fix the cart total', 'Tidy up the tax module', 'continue'][n]),
  (session, n) =>
    session.text([analysis(), 'Let me fix that error.', 'I chose cents rather than floats because floats drift.'][n]),
  (session, n) => session.stop([analysis('tax rate'), 'Done.', 'All tests pass.'][n]),
  (session, n) => session.read(`src/file${n}.js`),
  (session, n) => session.bash(`cat src/file${n}.js`, 'const a = 1;'),
  (session, n) => session.edit(`src/file${n}.js`, 'a = 1', `a = ${n + 2}`),
  (session, n) => session.create(`src/new${n}.js`, 'export function coupon() {}\n'),
  (session, n) => session.editFails(`src/file${n}.js`, 'b', 'c'),
  (session, n) => session.bashFails('npm test', failing(`case ${'abc'[n]}`)),
  (session) => session.bashFails('npm test', failing('case a')),
  (session) => session.bash('npm test', PASSING),
  (session, n) =>
    session.tool('TodoWrite', { todos: [{ content: 'Fix it', status: ['pending', 'in_progress', 'completed'][n] }] }),
  (session, n) => {
    session.bash('npm test', '', { backgroundTaskId: `task${session.rows.length}` });
    const end = `<status>${n ? 'failed' : 'completed'}</status><summary>Background command "t" ended with exit code ${n}</summary>`;
    session.prompt(
      `<task-notification><task-id>x</task-id><tool-use-id>${session.lastCallId}</tool-use-id>${end}</task-notification>`,
    );
  },
];

const story = fc.array(fc.tuple(fc.nat(1), fc.nat(MOVES.length - 1), fc.nat(2)), {
  minLength: 4,
  maxLength: 30,
  size: 'max',
});
const dice = fc.infiniteStream(fc.noBias(fc.nat(999)));

/** Two interleaved sessions of one project, as stamped hook events and as transcript events. */
function entriesOf(moves, { settings, environment }, lagMs, commit = null) {
  const sessions = ['one', 'two'].map((id, index) => claudeSession({ id }).wait(index * 300));
  const intake = new Intake(settings, environment);
  const stamped = moves.flatMap(([which, move, n]) => {
    const session = sessions[which];
    MOVES[move](session, n);
    const at = new Date(Date.parse(session.rows.at(-1).timestamp) + lagMs).toISOString();
    return session.take().flatMap((payload) => host.readPayload(payload, at, environment).events);
  });
  const logged = sessions.flatMap(({ rows }) => {
    const reader = host.openTranscript('/nowhere.jsonl', null);
    return [...rows.flatMap((row) => reader.read(row)), ...reader.finish()];
  });
  const admit = (events, commit) => events.flatMap((event) => intake.admit(event, commit) ?? []);
  return { stamped: admit(stamped, commit), logged: admit(logged, null) };
}

/** Delivers each item one to three times, shuffled, in batches of any size. */
function scatter(items, rolls, deliver) {
  const roll = () => rolls.next().value;
  const copies = items.flatMap((item) => Array.from({ length: 1 + (roll() % 3) }, () => ({ item, place: roll() })));
  const queue = copies.sort((a, b) => a.place - b.place).map(({ item }) => structuredClone(item));
  while (queue.length > 0) deliver(queue.splice(0, 1 + (roll() % 4)));
}

test('any order and repetition of stamped events gives the same records', () => {
  const property = fc.property(
    story,
    dice,
    dice,
    fc.constantFrom(-1500, 0, 40, 2500),
    (moves, rolls, losses, lagMs) => {
      const [tidy, messy] = [memoryIn(), memoryIn()];
      const { stamped, logged } = entriesOf(moves, tidy, lagMs, 'c0ffee1');
      const entries = [...stamped, ...logged].filter(() => losses.next().value % 4 > 0);
      storeEntries(tidy, entries);
      scatter(entries, rolls, (batch) => storeEntries(messy, batch));
      expect(exported(messy)).toEqual(exported(tidy));
    },
  );
  fc.assert(property, RUNS);
});

test('hooks leave no trace once the transcript has been read', () => {
  const property = fc.property(story, dice, fc.constantFrom(-1500, 40, 2500, 1e9), (moves, rolls, lagMs) => {
    const [imported, live] = [memoryIn(), memoryIn()];
    const { stamped, logged } = entriesOf(moves, imported, lagMs);
    storeEntries(imported, logged);
    scatter([...stamped, ...logged], rolls, (batch) => storeEntries(live, batch));
    expect(exported(live)).toEqual(exported(imported));
  });
  fc.assert(property, RUNS);
});

test('export then import gives the same store, in any order', () => {
  const property = fc.property(story, dice, (moves, rolls) => {
    const [source, copy] = [memoryIn(), memoryIn()];
    storeEntries(source, entriesOf(moves, source, 0).logged);
    const ids = idsOf(exported(source));
    if (ids.length > 0 && rolls.next().value % 2) forget(source, { ids: [ids[rolls.next().value % ids.length]] });
    scatter(exported(source), rolls, (batch) => receiveRecords(copy, batch.map(parseRecord)));
    expect(exported(copy)).toEqual(exported(source));
  });
  fc.assert(property, RUNS);
});

test('what was forgotten stays so when its events come again', () => {
  const property = fc.property(story, dice, (moves, rolls) => {
    const memory = memoryIn();
    const { stamped, logged } = entriesOf(moves, memory, 40);
    storeEntries(memory, logged);
    const ids = idsOf(exported(memory));
    fc.pre(ids.length > 0);
    forget(memory, { ids: [ids[rolls.next().value % ids.length]] });
    const after = exported(memory);
    scatter([...stamped, ...logged], rolls, (batch) => storeEntries(memory, batch));
    expect(exported(memory)).toEqual(after);
  });
  fc.assert(property, RUNS);
});
