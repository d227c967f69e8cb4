import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { hostNamed } from '../../src/hosts/registry.ts';
import { CHECKOUT, jsonLines, scratch } from '../support/sandbox.ts';

export const FIXTURES = join(CHECKOUT, 'tests/fixtures/hosts');
export const AT = '2026-03-02T09:00:00.000Z';

const environment = (variables = {}) => ({ home: '/data', userHome: '/home/dev', cwd: '/elsewhere', variables });
export const fixture = (path) => readFileSync(join(FIXTURES, path), 'utf8');
export const recorded = (host, name) => JSON.parse(fixture(`${host}/payloads/${name}.json`));

export const hook = (host, payload, { at = AT, variables } = {}) =>
  hostNamed(host).readPayload(payload, at, environment(variables));

export function transcript(host, rows, { path = '/history/session.jsonl', state = null } = {}) {
  const reader = hostNamed(host).openTranscript(path, state);
  return [...rows.flatMap((row) => reader.read(row)), ...reader.finish()];
}

/** An event in one line. */
export function line(event) {
  if (event.kind === 'prompt') return `prompt: ${event.text}`;
  if (event.kind === 'response') return `${event.origin}: ${event.text}`;
  if (event.kind === 'task-end') return `end: ${event.outcome.status}`;
  return `${event.call.action.type}: ${event.call.outcome.status}`;
}

/** What a record's id is made from. */
export const identity = (event) =>
  JSON.stringify([event.sessionId, event.kind, event.call?.id ?? event.callId ?? event.text]);

/**
 * A recording is what a real host did, in order: rows appended to its transcripts, and payloads given to its hooks.
 * Playing it gives each hook the files as they then were.
 */
export function play(host, name) {
  const home = scratch();
  const files = new Map();
  const calls = [];
  const steps = jsonLines(fixture(`${host}/${name}.recording.jsonl`).replaceAll('/home/dev/.', `${home}/.`));
  for (const { file, row, payload } of steps) {
    if (payload) {
      calls.push(hook(host, payload));
      continue;
    }
    mkdirSync(dirname(file), { recursive: true });
    appendFileSync(file, `${JSON.stringify(row)}\n`);
    files.set(file, [...(files.get(file) ?? []), row]);
  }
  if (host === 'gemini') appendFileSync(join(home, '.gemini/tmp/shop/.project_root'), '/home/dev/shop');
  const imported = [...files].flatMap(([path, rows]) => transcript(host, rows, { path }));
  return { files, calls, live: calls.flatMap((call) => call?.events ?? []), imported };
}
