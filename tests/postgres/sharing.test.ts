import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { analysis, failing, idsOf, lessons, ofKind, play, repair } from '../support/story.ts';
import { syncInTurn, usePostgres, without } from './team.ts';

const { newTeam } = usePostgres();

test('a teammate gets the lessons, signed, and neither they nor the server get anything else', async () => {
  const team = await newTeam();
  const [alice, bob] = [team.machine('alice'), team.machine('bob')];
  await play(alice.box, repair(alice.session()).prompt('My dentist is at noon').stop('Enjoy the zeppelin.'));
  alice.note('Prices are in cents');

  expect(await alice.json(['sync'])).toMatchObject({ author: 'alice', sent: 3, received: 0 });
  expect((await bob.run(['sync'])).stdout).toMatch(/^Received 3 records: 3 from alice\./);

  const records = bob.records();
  expect(records.map(({ kind, author }) => `${kind} ${author}`).sort()).toEqual([
    'note alice',
    'observation alice',
    'response alice',
  ]);
  expect(lessons(records)[0]).toMatchObject({ status: 'resolved', fix: lessons(alice.records())[0].fix });
  expect(ofKind(records, 'response')[0]).toMatchObject({ text: analysis(), prompt: null, file: null });
  expect(await bob.json(['search', 'cents'])).toMatchObject([{ author: 'alice' }]);
  expect(existsSync(join(bob.cwd, 'responses'))).toBe(false);
  expect(team.dump()).toContain('Prices are in cents');
  expect(team.dump()).not.toMatch(/dentist|zeppelin|clone-of-alice|RESPONSE_/);

  const batches = team.sql('SELECT count(*) FROM jotkeep.batches');
  for (const machine of [alice, bob]) expect(await machine.sync()).toMatchObject({ sent: 0, received: 0 });
  expect(team.sql('SELECT count(*) FROM jotkeep.batches')).toBe(batches);
});

test("a saved answer's prompt goes no further than its title", async () => {
  const team = await newTeam();
  const alice = team.machine('alice');
  await alice.import(alice.session().prompt('Why is the cart total too low?\n\nMy dentist noticed.').stop(analysis()));
  expect(await alice.sync()).toMatchObject({ sent: 1 });
  expect(team.dump()).not.toContain('dentist');
});

test('a dry run lists what the next sync sends, and changes nothing', async () => {
  const team = await newTeam();
  const alice = team.machine('alice');
  await alice.import(repair(alice.session()));

  const preview = await alice.json(['sync', '--dry-run']);
  expect((await alice.run(['sync', '--dry-run'])).stdout).toMatch(/failure .*\n[\s\S]*2 records would leave/);
  expect(team.sql('SELECT count(*) FROM jotkeep.batches')).toBe('0');
  expect(alice.memory.store.all('SELECT * FROM sync_links')).toEqual([]);

  await alice.sync();
  const sent = team.sql('SELECT shared FROM jotkeep.entries').split('\n');
  expect(sent.sort()).toEqual(preview.map(({ shared }) => JSON.stringify(shared)).sort());
  const { id } = alice.note('One more');
  expect(await alice.json(['sync', '--dry-run'])).toMatchObject([{ key: id }]);
});

test("everything reaches one's own machines and no teammate, and is withdrawn when the setting goes off", async () => {
  const team = await newTeam();
  const [laptop, desktop, bob] = [
    team.machine('alice', { everything: true }),
    team.machine('alice'),
    team.machine('bob'),
  ];
  await laptop.import(repair(laptop.session()).prompt('My dentist is at noon'));
  await syncInTurn(laptop, desktop, bob);

  expect(without(['author'], desktop.records())).toEqual(laptop.records());
  expect(bob.records()).toHaveLength(2);
  expect(JSON.stringify(await team.connect('bob')`SELECT * FROM jotkeep.readable`)).not.toContain('dentist');

  laptop.memory.settings.sync.everything = false;
  await syncInTurn(laptop, desktop);
  expect(team.dump()).not.toContain('dentist');
  expect(desktop.records()).toEqual(bob.records());
  expect(ofKind(laptop.records(), 'prompt')).toHaveLength(2);
});

test('forgetting my record on any of my machines erases its bytes everywhere', async () => {
  const team = await newTeam();
  const machines = ['alice', 'alice', 'bob'].map((role) => team.machine(role));
  const [laptop, desktop, bob] = machines;
  const session = laptop.session().prompt('Explain').stop(analysis('marmalade'));
  await play(laptop.box, session);
  await syncInTurn(...machines);
  expect(machines.map(({ holds }) => holds('marmalade'))).toEqual([true, true, true]);

  desktop.forget(desktop.records()[0].id);
  await syncInTurn(desktop, laptop, bob);
  expect(team.dump()).not.toContain('marmalade');
  expect(machines.map(({ holds }) => holds('marmalade'))).toEqual([false, false, false]);

  const reinstalled = team.machine('alice');
  await reinstalled.import(session);
  await syncInTurn(reinstalled, bob);
  expect([reinstalled, bob].flatMap((machine) => ofKind(machine.records(), 'response'))).toEqual([]);
});

test("forgetting a teammate's record hides it on my machines alone", async () => {
  const team = await newTeam();
  const [alice, laptop, desktop, carol] = ['alice', 'bob', 'bob', 'carol'].map((role) => team.machine(role));
  const { id } = alice.note('Tabs, not spaces');
  await syncInTurn(alice, laptop, desktop);
  laptop.forget(id);
  await syncInTurn(laptop, desktop, alice, carol, laptop);
  expect([alice, carol, laptop, desktop].map((machine) => idsOf(machine.records()))).toEqual([[id], [id], [], []]);
});

test('people who share a role are told apart by their names', async () => {
  const team = await newTeam();
  const [one, other] = ['One', 'Other'].map((author) => team.machine('alice', { author, everything: true }));
  await one.import(one.session().prompt('Just between us'));
  const { id } = one.note('Tabs, not spaces');
  await syncInTurn(one, other);
  expect(other.records()).toMatchObject([{ id, author: 'alice (One)' }]);
  other.forget(id);
  await syncInTurn(other, one);
  expect(idsOf(one.records())).toContain(id);
});

test('recurrence adds up once, and falls by what its owners forget', async () => {
  const team = await newTeam();
  const machines = ['alice', 'alice', 'bob', 'carol'].map((role) => team.machine(role));
  const [laptop, desktop, bob, carol] = machines;
  await laptop.import(laptop.session().bashFails('npm test', failing()).bashFails('npm test', failing()));
  await bob.import(bob.session({ start: '2026-03-01T09:00:00.000Z' }).bashFails('npm test', failing()));
  await carol.import(repair(carol.session({ start: '2026-03-03T09:00:00.000Z' })));
  const recurrences = async () => {
    await syncInTurn(...machines, ...machines);
    return machines.map((machine) => lessons(machine.records())[0]?.recurrence);
  };
  expect(await recurrences()).toEqual([4, 4, 4, 4]);

  carol.forget(ofKind(carol.records(), 'session')[0].id);
  expect(await recurrences()).toEqual([3, 3, 3, 3]);
  expect(lessons(bob.records())).toMatchObject([{ status: 'open', fix: null }]);

  desktop.forget(lessons(desktop.records())[0].id);
  expect(await recurrences()).toEqual([undefined, undefined, 1, 1]);
});

test("an edit that I forget leaves the fix on my teammate's machine too", async () => {
  const team = await newTeam();
  const [alice, bob] = [team.machine('alice'), team.machine('bob')];
  await alice.import(repair(alice.session()));
  await syncInTurn(alice, bob);
  const diff = '+sum + item.price * item.quantity';
  expect(bob.holds(diff)).toBe(true);
  alice.forget(lessons(alice.records())[0].fix.changes[0].record_id);
  await syncInTurn(alice, bob);
  expect(bob.holds(diff)).toBe(false);
  expect(team.dump()).not.toContain(diff);
});

test('a shallow clone joins once a full one has named the project', async () => {
  const team = await newTeam();
  const alice = team.machine('alice');
  alice.box.git(team.origin, 'commit', '--quiet', '--allow-empty', '--message', 'Second');
  const bob = team.machine('bob', {}, ['--depth', '1']);
  await expect(bob.sync()).rejects.toThrow(/shallow clone/);

  await alice.import(repair(alice.session()));
  bob.note('From a shallow clone');
  await syncInTurn(alice, bob, alice);
  expect(bob.project).not.toBe(alice.project);
  expect(bob.records().map(({ project }) => project)).toEqual(Array(3).fill(bob.project));
  expect(ofKind(alice.records(), 'note')).toHaveLength(1);
});

test('the end of a session syncs a project that was synced by name, and no other', async () => {
  const team = await newTeam();
  const alice = team.machine('alice', { onSessionEnd: true });
  const end = (session, subject) => play(alice.box, session.prompt('Why?').stop(analysis(subject)).hook('SessionEnd'));
  await alice.sync();
  await end(alice.session({ cwd: alice.box.repository('diary') }), 'diary');
  await end(alice.session(), 'invoice');

  await vi.waitFor(() => expect(team.dump()).toContain('invoice'), { timeout: 10_000, interval: 200 });
  // Takes its turn after the one in the background.
  await alice.sync();
  expect(team.dump()).not.toContain('diary');
  expect(readdirSync(alice.box.data)).not.toContain('errors.log');
});

test('forgetting a project does not ban a failure that came from a teammate', async () => {
  const team = await newTeam();
  const [alice, bob] = [team.machine('alice'), team.machine('bob')];
  await alice.import(repair(alice.session()));
  await syncInTurn(alice, bob);
  expect((await bob.run(['forget', '--project', '.', '--dry-run'])).stdout).toMatch(/came through sync, from alice/);
  await bob.run(['forget', '--project', '.', '--yes']);
  expect([bob.records(), bob.holds('counts quantity')]).toEqual([[], false]);

  await bob.import(repair(bob.session()));
  await syncInTurn(bob, alice);
  expect([bob, alice].map((machine) => lessons(machine.records())[0].recurrence)).toEqual([1, 2]);
});

test('what was synced before the first commit can still be erased', async () => {
  const team = await newTeam();
  const alice = team.machine('alice');
  const cwd = join(alice.box.home, 'fresh');
  alice.box.git(alice.box.home, 'init', 'fresh');
  await alice.import(repair(alice.session({ cwd })));
  await alice.box.must(['sync'], { cwd });
  expect(team.dump()).toContain('quantity');

  alice.box.git(cwd, 'commit', '--allow-empty', '--message', 'First');
  for (const command of [['sync'], ['forget', '--project', '.', '--yes'], ['sync']])
    await alice.box.must(command, { cwd });
  expect(team.dump()).not.toContain('quantity');
});
