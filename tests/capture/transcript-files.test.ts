import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { importHistory } from '../../src/capture/import.ts';
import { LIMITS } from '../../src/memory/limits.ts';
import { exported, memoryIn } from '../support/memory.ts';
import { sandbox } from '../support/sandbox.ts';
import { analysis, ofKind, ofType, PASSING, play, repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';

const CLEAN = repair(claudeSession({ id: 'files' }))
  .prompt('Thanks — 谢谢 🙏')
  .text(analysis('tax'))
  .bash('npm test', PASSING)
  .jsonl();
const afterFirstLine = (line) => CLEAN.replace('\n', () => `\n${line}\n`);

function importer() {
  const memory = memoryIn();
  const path = join(memory.environment.userHome, 'any name.txt');
  const read = async (content, write = writeFileSync) => {
    write(path, content);
    return { report: await importHistory(memory, [path]), records: exported(memory) };
  };
  return { read };
}

test.each([
  ['CRLF', () => CLEAN.replaceAll('\n', '\r\n'), 0],
  ['a byte order mark', () => `\ufeff${CLEAN}`, 0],
  ['blank lines', () => `\n${CLEAN.replaceAll('\n', '\n  \n\n')}`, 0],
  ['no last newline', () => CLEAN.trimEnd(), 0],
  ['unknown rows', () => `{"type":"from-the-future"}\n${afterFirstLine('{"type":"progress","data":[1]}')}`, 0],
  ['a half-written last line', () => `${CLEAN}{"type":"user","mess`, 1],
  ['a broken line', () => afterFirstLine('{"type": oops'), 1],
  ['a malformed row', () => afterFirstLine('{"type":"assistant","message":7}'), 1],
  ['a million open brackets', () => afterFirstLine('['.repeat(1e6)), 1],
])('a transcript with %s gives the records of a clean one', async (_, content, badRows) => {
  const { report, records } = await importer().read(content());
  expect(records).toEqual((await importer().read(CLEAN)).records);
  expect(report).toMatchObject({ badRows, files: { read: 1 } });
});

test('a 50 MB line is read, one past the limit is refused by name, and the rest is kept', async () => {
  const box = sandbox();
  const lineOf = (bytes) => JSON.stringify({ type: 'api-request-blob', blob: 'x'.repeat(bytes) });
  const path = box.write('large.jsonl', afterFirstLine(`${lineOf(50e6)}\n${lineOf(LIMITS.rowBytes)}`));
  expect((await box.json(['import', path])).problems).toEqual([{ path, line: 3, cause: 'larger than 64 MiB' }]);
  expect(await box.records()).toEqual((await importer().read(CLEAN)).records);
});

test('a transcript read as it grows, cut at any byte, gives the records of one read whole', async () => {
  const bytes = Buffer.from(CLEAN);
  const whole = (await importer().read(CLEAN)).records;
  const property = fc.asyncProperty(
    fc.array(fc.noBias(fc.nat(bytes.length)), { minLength: 1, maxLength: 8 }),
    async (cuts) => {
      const { read } = importer();
      let [from, records] = [0, []];
      for (const to of [...cuts.sort((a, b) => a - b), bytes.length]) {
        ({ records } = await read(bytes.subarray(from, to), appendFileSync));
        from = to;
      }
      expect(records).toEqual(whole);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 25 });
});

test.each([
  ['shorter', (session) => session.prompt('Rewritten')],
  ['longer', (session) => repair(repair(session.prompt('Rewritten')))],
])('a transcript that was rewritten %s is read from its start', async (_, rewrite) => {
  const { read } = importer();
  await read(CLEAN);
  const { report, records } = await read(
    rewrite(claudeSession({ id: 'files', start: '2026-04-01T00:00:00.000Z' })).jsonl(),
  );
  expect(report.badRows).toBe(0);
  expect(ofKind(records, 'prompt').map(({ text }) => text)).toContain('Rewritten');
});

test('rows that share one timestamp keep their order', async () => {
  const { records } = await importer().read(
    CLEAN.replaceAll(/"timestamp":"[^"]+"/g, '"timestamp":"2026-03-02T09:00:00.000Z"'),
  );
  expect(ofType(records, 'failed_attempt').find(({ slip }) => !slip)).toMatchObject({ status: 'resolved' });
  expect(records.find(({ text }) => text === analysis('tax')).prompt).toBe('Thanks — 谢谢 🙏');
});

test('what a Stop has no time to read, the next command does', async () => {
  const box = sandbox();
  const session = claudeSession({ cwd: box.repository() }).prompt('Read everything');
  for (let file = 0; file < 5000; file++) session.read(`src/file${file}.js`);
  session.take();
  expect((await play(box, session.stop(analysis()))).systemMessage).toMatch(/^Saved/);
  expect(ofType(await box.records(), 'discovery')).toHaveLength(5000);
});
