import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { COMMAND } from '../support/sandbox.ts';
import { analysis, failing, idsOf, lessons, ofKind, PASSING } from '../support/story.ts';
import { noteByHand, sendByHand, syncInTurn, usePostgres, without } from './team.ts';

const postgres = usePostgres();
const { newTeam } = postgres;

const writeNotes = (machine, count, label) =>
  machine.memory.store.write(() => Array.from({ length: count }, (_, index) => machine.note(`${label} ${index}`).id));
const until = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

test('three stores sync at once with a database that has no schema yet', async () => {
  const team = await newTeam({ prepared: false });
  const machines = [0, 1, 2].map(() => team.machine('jotkeep_owner'));
  const ids = machines.flatMap((machine, index) => writeNotes(machine, 1100, `Machine ${index}`)).sort();
  for (let round = 0; round < 2; round++) {
    await Promise.all([...machines, machines[0]].map((machine) => machine.json(['sync'])));
  }
  for (const machine of machines) expect(idsOf(machine.records())).toEqual(ids);
});

test('a cursor never passes a transaction that commits late', async () => {
  const team = await newTeam();
  const [alice, carol] = [team.machine('alice'), team.machine('carol')];
  const late = noteByHand('Late');
  const bob = team.connect('bob');
  await bob`BEGIN`;
  await sendByHand(bob, alice.project, [[late.id, late]]);

  const { id } = alice.note('Begun later');
  const sending = alice.json(['sync']);
  await until(() => expect(team.sql('SELECT count(*) FROM pg_locks WHERE NOT granted')).toBe('1'));
  expect(await carol.sync()).toMatchObject({ received: 0 });
  await bob`COMMIT`;
  await sending;

  await syncInTurn(carol, alice);
  for (const machine of [alice, carol]) expect(idsOf(machine.records())).toEqual([id, late.id].sort());
});

test('a sync killed while sending or receiving goes on from where it was', async () => {
  const team = await newTeam();
  const [alice, bob] = [team.machine('alice'), team.machine('bob')];
  const ids = writeNotes(alice, 8000, 'Note').sort();
  const killMidway = async ({ box, cwd, memory }) => {
    const child = spawn(process.execPath, [COMMAND, 'sync'], { cwd, env: box.env, stdio: 'ignore' });
    await until(() => expect(memory.store.get('SELECT cursor FROM sync_links')?.cursor).toBeGreaterThan(0));
    child.kill('SIGKILL');
    expect(await once(child, 'exit')).toEqual([null, 'SIGKILL']);
  };

  await killMidway(alice);
  const { sent } = await alice.sync();
  await killMidway(bob);
  const { received } = await bob.sync();
  for (const rest of [sent, received]) expect(rest).toSatisfy((count) => count > 0 && count < ids.length);
  expect(idsOf(bob.records())).toEqual(ids);
});

test('a server that is down loses nothing', async () => {
  const team = await newTeam();
  const [alice, bob] = [team.machine('alice'), team.machine('bob')];
  await alice.sync();
  const { id } = alice.note('Written offline');
  postgres.server.stop();
  const { code, stderr } = await alice.run(['sync']).finally(postgres.server.start);
  expect([code, stderr]).toEqual([1, expect.stringContaining('is not accepting connections')]);
  await syncInTurn(alice, bob);
  expect(idsOf(bob.records())).toEqual([id]);
});

test('a server restored from a backup gets back what it lost, and loses again what was forgotten', async () => {
  const team = await newTeam();
  const [alice, bob, carol] = ['alice', 'bob', 'carol'].map((role) => team.machine(role));
  const regretted = alice.note('Regretted');
  await alice.sync();
  const backup = team.dump();
  alice.forget(regretted.id);
  const ids = [alice.note('After the backup').id];
  const unknownToBackup = alice.note('Regretted later');
  await syncInTurn(alice, bob);
  alice.forget(unknownToBackup.id);
  await alice.sync();

  team.sql(`DROP SCHEMA jotkeep CASCADE; ${backup}`);
  ids.push(carol.note('Takes the number of a lost batch').id);
  await syncInTurn(carol, bob, alice, bob, carol);
  for (const machine of [alice, bob, carol]) expect(idsOf(machine.records())).toEqual(ids.sort());
  expect(team.dump()).not.toContain('Regretted');
});

const ROLES = ['alice', 'alice', 'bob'];
const ACTS = ['fail', 'fail', 'fix', 'answer', 'note', 'forget record', 'forget session', 'sync', 'sync', 'sync'];
const act = fc.record({ on: fc.nat(ROLES.length - 1), what: fc.constantFrom(...ACTS), which: fc.nat(2) });

test('any order of work, forgetting and syncing ends with the same lessons on every machine', async () => {
  const property = fc.asyncProperty(fc.noBias(fc.array(act, { minLength: 30, maxLength: 45 })), async (acts) => {
    const team = await newTeam();
    const machines = ROLES.map((role, index) => team.machine(role, { everything: index === 0 }));
    const sessions = [];
    // What should be left, worked out without the product: the texts, and each session's count of failures.
    const texts = new Map();
    const failures = new Map();

    for (const [step, { on, what, which }] of acts.entries()) {
      const machine = machines[on];
      sessions[on] ??= machine.session({ start: new Date(Date.UTC(2026, 2, 1, step)).toISOString() });
      const session = sessions[on];
      if (what === 'sync') await machine.sync();
      if (what === 'note') texts.set(machine.note(`Note ${step}`).text, 'notes');
      if (what === 'answer') {
        session.prompt(`Question ${step}`).stop(analysis(`part ${step}`));
        texts.set(analysis(`part ${step}`), session.id);
      }
      if (what === 'fail') {
        session.bashFails('npm test', failing(['adds', 'rounds', 'ships'][which]));
        failures.set(session.id, (failures.get(session.id) ?? 0) + 1);
      }
      if (what === 'fix') session.edit('src/cart.js', 'a', `b${step}`).bash('npm test', PASSING);
      if (session.rows.length > 0) await machine.import(session);

      const own = machine.records().filter(({ author = ROLES[on] }) => author === ROLES[on]);
      const record = own.filter(({ kind }) => kind === 'note' || kind === 'response')[which];
      if (what === 'forget record' && record) {
        machine.forget(record.id);
        texts.delete(record.text);
      }
      const current = ofKind(own, 'session').find(({ session_id }) => session_id === session.id);
      if (what === 'forget session' && current) {
        machine.forget(current.id);
        failures.delete(session.id);
        for (const [text, sessionId] of texts) if (sessionId === session.id) texts.delete(text);
        sessions[on] = undefined;
      }
    }
    await syncInTurn(...machines, ...machines);

    const views = machines.map((machine) => sharedPartOf(machine.records()));
    for (const view of views) expect(view).toEqual(views[0]);
    expect(views[0].flatMap(({ text }) => text ?? []).sort()).toEqual([...texts.keys()].sort());
    const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
    expect(sum(lessons(views[0]).map(({ recurrence }) => recurrence))).toBe(sum([...failures.values()]));
    for (const machine of machines)
      expect(await machine.sync()).toMatchObject({ sent: 0, erasures_sent: 0, received: 0 });
  });
  await fc.assert(property, { seed: 8, numRuns: 12, endOnFailure: true });
}, 240_000);

function sharedPartOf(records) {
  const shared = records.filter(
    ({ kind, type, verdict }) => kind === 'note' || verdict === 'save' || ['decision', 'failed_attempt'].includes(type),
  );
  return without(['author', 'prompt', 'prompt_id', 'signals'], shared);
}
