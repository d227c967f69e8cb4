import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonLines, sandbox } from '../support/sandbox.ts';
import { repair } from '../support/story.ts';
import { claudeSession } from '../support/transcript.ts';
import { hasTerminal, onTerminal, shop } from './shop.ts';

test("import finds the host's history, counts what it kept, and is safe to repeat", async () => {
  const box = sandbox();
  expect(await box.run(['import'])).toMatchObject({ code: 1, stderr: expect.stringContaining('~/.claude/projects') });
  const cwd = box.repository();
  repair(claudeSession({ cwd })).write(box.home);
  expect(await box.run(['import', '--host', 'codex'])).toMatchObject({ code: 1 });

  const { stdout, stderr } = await box.run(['import']);
  expect(stdout).toMatch(/^Read 1 file .*1 {2}session\n.*1 {2}saved answer\n.*2 {2}checks\n/s);
  expect(stderr).toBe('');
  expect(readdirSync(cwd)).not.toContain('responses');
  expect(await box.must(['import'])).toBe('1 file had not changed since the last import.\n');
  expect(await box.json(['import', '--reread'])).toMatchObject({ files: { read: 1 }, added: {} });
  expect(await box.must(['import', '--files'])).toContain('Wrote 1 response file.');
  expect(readdirSync(join(cwd, 'responses')).filter((name) => name.endsWith('.md'))).toHaveLength(1);
});

test('a bad row is named and forgiven, and a bad file fails the import without losing the rest', async () => {
  const box = sandbox();
  const transcript = repair(claudeSession()).write(box.home);
  appendFileSync(transcript, '{"type": broken\n');
  const forgiven = await box.run(['import', transcript]);
  expect(forgiven.code).toBe(0);
  expect(forgiven.stderr).toMatch(/Could not read 1 row:\n.*\.jsonl:\d+: not valid JSON/);

  const other = claudeSession().prompt('Another day').write(box.home);
  const failed = await box.run(['import', box.write('notes.txt', 'milk\n'), other]);
  expect(failed).toMatchObject({ code: 1, stderr: expect.stringContaining('notes.txt: not a transcript') });
  expect(failed.stdout).toContain('1  session');
});

test.runIf(hasTerminal)('a terminal gets a progress bar, which is cleared', async () => {
  const box = sandbox();
  repair(claudeSession()).write(box.home);
  const { screen } = await onTerminal(box, ['import'], { env: { NO_COLOR: '1' } });
  expect(screen).toMatch(/Importing [━─]+ +\d+% of/);
  expect(screen).toContain('\r\u001b[2KRead 1 file');
});

test('an export is a whole backup from wherever it is run, tombstones included', async () => {
  const { box, must, answer } = await shop();
  claudeSession({ cwd: '/elsewhere' }).prompt('Tidy the ledger').write(box.home);
  await must(['import']);
  await must(['forget', answer.id]);
  const backup = await must(['export']);
  expect(backup).toContain('Tidy the ledger');
  expect(jsonLines(backup)).toContainEqual(expect.objectContaining({ id: answer.id, kind: 'forgotten' }));
  expect(await must(['export', '--project', '.'])).not.toContain('Tidy the ledger');

  const fresh = sandbox();
  await fresh.must(['import', fresh.write('backup.jsonl', backup)]);
  expect(await fresh.records()).toEqual(jsonLines(backup));
});
