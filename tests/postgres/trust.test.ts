import { chmodSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { idOf, sessionRecordId } from '../../src/memory/ids.ts';
import { madeUp } from '../support/secrets.ts';
import { lessons, ofKind, repair } from '../support/story.ts';
import { noteByHand, PASSWORD, sendByHand, syncInTurn, usePostgres } from './team.ts';

const postgres = usePostgres();
const { newTeam } = postgres;

test('members have no way to the tables, and strangers none to anything', async () => {
  const team = await newTeam();
  const bob = team.connect('bob');
  for (const statement of [
    'SELECT * FROM jotkeep.entries',
    'DELETE FROM jotkeep.entries',
    'DELETE FROM jotkeep.readable',
    "UPDATE jotkeep.readable SET author = 'alice'",
    'DELETE FROM jotkeep.batches',
    'DELETE FROM jotkeep.remotes',
    'UPDATE jotkeep.format SET version = 9',
    'CREATE TABLE jotkeep.mine ()',
    'SET ROLE alice',
  ]) {
    await expect(bob.unsafe(statement), statement).rejects.toMatchObject({ code: '42501' });
  }

  team.sql(`CREATE ROLE stranger LOGIN PASSWORD '${PASSWORD}'`);
  await expect(sendByHand(team.connect('stranger'), 'git:0', [])).rejects.toMatchObject({ code: '42501' });
  expect((await team.machine('stranger').run(['sync'])).stderr).toMatch(/is not open to this role[\s\S]*USAGE/);
});

test("nothing that a member sends changes or erases another's records", async () => {
  const team = await newTeam();
  const [alice, carol] = [team.machine('alice'), team.machine('carol')];
  const session = repair(alice.session());
  await alice.import(session);
  const { id } = alice.note('Prices are in cents');
  await syncInTurn(alice, carol);
  const before = [alice.records(), carol.records()];

  const [failure] = lessons(alice.records());
  const [occurrence] = failure.occurrences;
  const occurrenceKey = `${session.id}\t${occurrence.tool_use_id}`;
  const [prompt] = ofKind(alice.records(), 'prompt');
  const tombstone = (of) => [of, { ...noteByHand(''), id: of, kind: 'forgotten', session_id: session.id }];
  const bob = team.connect('bob');
  for (const entries of [
    [[id, { ...noteByHand('Prices are in euros'), id }]],
    [[occurrenceKey, { fingerprint: failure.fingerprint, occurrence: { ...occurrence, fix: null } }]],
    [[failure.id, { ...failure, occurrences: [{ ...occurrence, tool_use_id: 'x', author: 'alice' }] }]],
    [[idOf('another key'), { ...noteByHand('Prices are in euros'), id }]],
    [id, failure.id, prompt.id, sessionRecordId(session.id), failure.fix.changes[0].record_id].map(tombstone),
    [id, failure.id, prompt.id, occurrenceKey].map((key) => [key, null]),
  ]) {
    await sendByHand(bob, alice.project, entries);
    await syncInTurn(alice, carol);
    expect([alice.records(), carol.records()]).toEqual(before);
  }

  await sendByHand(bob, alice.project, [[prompt.id, { ...prompt, text: 'Never shared, so its key was free' }]]);
  await alice.sync();
  expect(alice.records()).toEqual(before[0]);
  const newcomer = team.machine('carol');
  await newcomer.sync();
  expect(newcomer.records().filter(({ author }) => author === 'alice')).toEqual(before[1]);
});

test('what arrives is signed by the server, validated, redacted, and names no file', async () => {
  const team = await newTeam();
  const carol = team.machine('carol');
  const token = madeUp('ghp_{36}');
  const file = carol.box.write('RESPONSE_2026-03-02_mine.md', 'mine');
  const posing = { ...noteByHand(`Use ${token} \u001b[2J now`), author: 'alice', project: 'git:elsewhere' };
  const response = {
    ...noteByHand('r'),
    kind: 'response',
    origin: 'final',
    verdict: 'save',
    score: 9,
    signals: [],
    title: 'r',
  };
  const bob = team.connect('bob');
  const entries = [
    [posing.id, posing],
    [response.id, { ...response, file, file_digests: { [file]: idOf('mine') } }],
    [idOf('a'), 'no record'],
    [idOf('b'), { ...noteByHand('b'), created_at: 'yesterday' }],
    ['s\tc', { fingerprint: 1 }],
  ];
  await sendByHand(bob, carol.project, entries, 'alice');

  const { stderr, code } = await carol.run(['sync']);
  expect([code, stderr]).toEqual([0, '! Passed over 3 invalid entries.\n']);
  expect(ofKind(carol.records(), 'note')).toMatchObject([
    { author: 'bob (alice)', project: carol.project, text: 'Use [redacted]  now' },
  ]);
  expect(carol.holds(token)).toBe(false);

  await sendByHand(bob, carol.project, [[response.id, null]]);
  expect(await carol.sync()).toMatchObject({ erased: 1 });
  expect(existsSync(file)).toBe(true);
});

test('TLS is verified against the authority that the address names', async () => {
  const team = await newTeam();
  team.sql(`CREATE ROLE tls_only; CREATE ROLE careful LOGIN PASSWORD '${PASSWORD}' IN ROLE jotkeep_team, tls_only`);
  const machine = team.machine('careful');
  const sync = async (host, query) => {
    const { stdout, stderr } = await machine.run(['sync'], {
      env: { JOTKEEP_SYNC_URL: team.url('careful', { host, query }) },
    });
    return (stdout + stderr).replace(/\s+/g, ' ');
  };
  const trusting = `?sslrootcert=${postgres.server.certificate}`;

  expect(await sync('localhost', trusting)).toMatch(/^Up to date/);
  expect(await sync('127.0.0.1', '?sslmode=require')).toMatch(/^Up to date/);
  expect(await sync('127.0.0.1', trusting)).toMatch(/certificate that cannot be trusted/);
  expect(await sync('localhost', '?sslmode=verify-full')).toMatch(/certificate that cannot be trusted/);
  expect(await sync('localhost', '?sslmode=disable')).toMatch(/refused this role/);
  expect(await sync('localhost', '?sslrootcert=absent.crt')).toMatch(/needs a file that cannot be read/);
});

test('each refusal is explained, and the password is in no output, log or store', async () => {
  const team = await newTeam();
  const alice = team.machine('alice', { url: null });
  const url = team.url('alice');
  const wrong = madeUp('{20}', 7);
  const refusals = [
    [url.replace(/:[^:]+@/, `:${wrong}@`), /refused the password/],
    [`${url}_absent`, /does not exist/],
    [url.replace(encodeURIComponent(PASSWORD), PASSWORD), /not a valid PostgreSQL address/],
    [`${url}?nonsense=1`, /reported an error/],
    ['', /No database is set/],
  ];
  for (const [JOTKEEP_SYNC_URL, message] of refusals) {
    const env = { JOTKEEP_SYNC_URL, JOTKEEP_DEBUG: '1' };
    const { code, stdout, stderr } = await alice.run(['sync', '--unattended'], { env });
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(message);
    for (const secret of [wrong, PASSWORD.slice(0, 8), PASSWORD.slice(-8)]) expect(stderr).not.toContain(secret);
  }
  expect((await alice.run(['sync'], { env: { JOTKEEP_SYNC_URL: url } })).code).toBe(0);
  expect(['refused the password', wrong, PASSWORD.slice(-8)].map(alice.holds)).toEqual([true, false, false]);
});

test('a password file stands in for the password, and --prepare sends nothing', async () => {
  const team = await newTeam({ prepared: false });
  const owner = team.machine('jotkeep_owner', { url: team.url('jotkeep_owner').replace(/:[^:]+@/, '@') });
  chmodSync(owner.box.write('.pgpass', `127.0.0.1:*:*:jotkeep_owner:${PASSWORD}\n`), 0o600);
  owner.note('Not yet');
  expect((await owner.run(['sync', '--prepare'])).stdout).toContain('is ready');
  expect(team.sql('SELECT count(*) FROM jotkeep.entries')).toBe('0');
});

test('a schema from a newer release is left alone', async () => {
  const team = await newTeam();
  team.sql('UPDATE jotkeep.format SET version = version + 1');
  await expect(team.machine('alice').sync()).rejects.toThrow(/A newer jotkeep/);
});
