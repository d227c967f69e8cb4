import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostNamed } from '../../src/hosts/registry.ts';
import { HOST_NAMES } from '../../src/memory/records.ts';
import { jsonLines } from '../support/sandbox.ts';
import { FIXTURES, fixture, hook, recorded } from './reading.ts';

const RUNS = { seed: 20260302 };
const MALFORMED = /is missing or has the wrong type\.$|^No row so far/;
const RECORDINGS = { claude: ['fork'], codex: ['session', 'subagent'], gemini: ['session'] };

const steps = (host) => RECORDINGS[host].flatMap((name) => jsonLines(fixture(`${host}/${name}.recording.jsonl`)));
const payloadsOf = (host) =>
  [
    ...readdirSync(`${FIXTURES}/${host}/payloads`).map((name) => recorded(host, name.replace('.json', ''))),
    ...steps(host).flatMap(({ payload }) => payload ?? []),
  ].map((payload) => ({ ...payload, transcript_path: '' }));

const junk = fc.oneof(
  fc.constantFrom(undefined, null, '', 'constructor', '__proto__', -1, 1e300, [], [null], {}),
  fc.jsonValue({ maxDepth: 2 }),
);
const damage = fc.tuple(fc.array(fc.nat(), { minLength: 1, maxLength: 5 }), junk);

/** A copy with the value at one path replaced. */
function damaged(value, [[choice, ...deeper], replacement]) {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (choice === undefined || keys.length === 0) return replacement;
  const key = keys[choice % keys.length];
  return Object.assign(Array.isArray(value) ? [...value] : { ...value }, {
    [key]: damaged(value[key], [deeper, replacement]),
  });
}

/** Reading gives sound events, or says what is malformed: it never trips over its own code. */
function expectSound(read) {
  const events = [];
  try {
    events.push(...read());
  } catch (error) {
    if (!MALFORMED.test(error.message)) throw error;
  }
  for (const { sessionId, folder, cwd, at, text, call, callId, outcome } of events) {
    const texts = [sessionId, folder, cwd, text ?? callId ?? call.id, (call?.outcome ?? outcome)?.output ?? ''];
    expect(texts.every((each) => typeof each === 'string') && text !== '' && new Date(at).toISOString() === at).toBe(
      true,
    );
  }
}

test.each(HOST_NAMES)('damaged %s payloads', (host) => {
  const property = fc.property(fc.constantFrom(...payloadsOf(host)), damage, (payload, how) =>
    expectSound(() => hook(host, damaged(payload, how))?.events ?? []),
  );
  fc.assert(property, { ...RUNS, numRuns: 3000 });
});

test.each(HOST_NAMES)('damaged %s transcripts', (host) => {
  const rows = steps(host).flatMap(({ row }) => row ?? []);
  const damages = fc.array(fc.option(damage, { freq: 2 }), { minLength: rows.length, maxLength: rows.length });
  const property = fc.property(damages, (hows) => {
    const reader = hostNamed(host).openTranscript('/history/session.jsonl', null);
    for (const [index, row] of rows.entries())
      expectSound(() => reader.read(hows[index] ? damaged(row, hows[index]) : row));
    expectSound(() => reader.finish());
  });
  fc.assert(property, { ...RUNS, numRuns: 100 });
});
