import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hostNamed } from '../../src/hosts/registry.ts';
import { HOST_NAMES } from '../../src/memory/records.ts';
import { jsonLines } from '../support/sandbox.ts';
import { claudeSession } from '../support/transcript.ts';
import { FIXTURES, fixture, hook, identity, play, recorded, transcript } from './reading.ts';

const RECORDINGS = [
  ['claude', 'fork'],
  ['codex', 'session'],
  ['codex', 'subagent'],
  ['gemini', 'session'],
];
const CLAUDE_TRANSCRIPTS = readdirSync(`${FIXTURES}/claude/transcripts`);
const claudeRows = (name) => jsonLines(fixture(`claude/transcripts/${name}`));

const substance = ({ call, origin, cwd }) => ({ action: call?.action, outcome: call?.outcome, origin, cwd });

function expectAlike(live, imported) {
  const byIdentity = new Map(imported.map((event) => [identity(event), event]));
  expect(live.map(identity).filter((each) => !byIdentity.has(each))).toEqual([]);
  expect(live.map((event) => substance(byIdentity.get(identity(event))))).toEqual(live.map(substance));
}

describe('a hook and the transcript tell alike', () => {
  test.each(RECORDINGS)('%s, %s', (host, name) => {
    const { live, imported } = play(host, name);
    expect(live.length).toBeGreaterThan(5);
    expectAlike(live, imported);
  });

  test('every recorded Claude Code call that is in a recorded transcript', () => {
    const imported = CLAUDE_TRANSCRIPTS.flatMap((name) => transcript('claude', claudeRows(name)));
    const ids = new Set(imported.map(({ call }) => call?.id));
    const live = readdirSync(`${FIXTURES}/claude/payloads`)
      .flatMap((name) => hook('claude', recorded('claude', name.replace('.json', '')))?.events ?? [])
      .filter(({ call }) => call && ids.has(call.id));
    expect(live.length).toBeGreaterThan(40);
    expectAlike(live, imported);
  });

  test("the tests' own session builder", () => {
    const session = claudeSession().prompt('Fix it').read('a.js', 'x').bashFails('npm test', 'not ok');
    session.edit('a.js', 'x', 'y').create('b.js', 'z\n').bash('npm test', 'ok').stop('Fixed.');
    const live = session.payloads.flatMap((payload) => hook('claude', payload).events);
    expect(live).toHaveLength(7);
    expectAlike(live, transcript('claude', session.rows));
  });
});

describe('reading on from any stored state gives the rest of the events', () => {
  function expectResumable(host, path, rows) {
    const whole = transcript(host, rows, { path });
    const reader = hostNamed(host).openTranscript(path, null);
    const before = [];
    for (const [index, row] of rows.entries()) {
      before.push(...reader.read(row));
      const state = JSON.parse(JSON.stringify(reader.state()));
      if (state) expect([...before, ...transcript(host, rows.slice(index + 1), { path, state })]).toEqual(whole);
    }
  }

  test.each(RECORDINGS)('%s, %s', (host, name) => {
    for (const [path, rows] of play(host, name).files) expectResumable(host, path, rows);
  });
  test.each(CLAUDE_TRANSCRIPTS)('claude, %s', (name) => expectResumable('claude', name, claudeRows(name)));
});

test.each(RECORDINGS)('only %s recognises the files of %s, and nothing recalled comes back', (host, name) => {
  const { files, live, imported } = play(host, name);
  for (const rows of files.values()) {
    expect(HOST_NAMES.filter((each) => rows.some(hostNamed(each).recognises))).toEqual([host]);
  }
  expect(JSON.stringify([...files.values()])).toContain('A recalled memory');
  expect(JSON.stringify([live, imported])).not.toContain('A recalled memory');
});
