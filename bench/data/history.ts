import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MadeUpSession } from './session.ts';

const TURNS_PER_SESSION = 12;
const RECORDS_PER_SESSION = 120;
const SESSION_SPACING_MS = 2 * 60 * 60 * 1000;

export function sessionsFor(records: number): number {
  return Math.ceil(records / RECORDS_PER_SESSION);
}

/** Writes sessions `from` up to `to`, of a history of `total` that ends now. Returns the bytes written. */
export function writeHistory(
  folder: string,
  cwd: string,
  span: { from: number; to: number; total: number },
  lean: boolean,
): number {
  mkdirSync(folder, { recursive: true });
  let bytes = 0;
  for (let seed = span.from; seed < span.to; seed++) {
    const session = new MadeUpSession(seed + 1, cwd, Date.now() - (span.total - seed) * SESSION_SPACING_MS, lean);
    for (let turn = 0; lean ? session.records < RECORDS_PER_SESSION : turn < TURNS_PER_SESSION; turn++) session.turn();
    const rows = session.takeRows();
    writeFileSync(join(folder, `${session.id}.jsonl`), rows);
    bytes += Buffer.byteLength(rows);
  }
  return bytes;
}

/** Natural questions, each about one of the sessions in a made-up history of this many records. */
export function questionsAbout(records: number, count: number): string[] {
  return Array.from({ length: count }, (_, index) => {
    const { prose } = new MadeUpSession(1 + ((index * 7919) % sessionsFor(records)), '', 0);
    // Not the session's first question, which was asked there word for word.
    prose.paragraph();
    return prose.question();
  });
}
