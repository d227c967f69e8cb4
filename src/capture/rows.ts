import { readFileSync, statSync } from 'node:fs';
import { messageOf } from '../memory/errors.ts';
import { parseJson } from '../memory/json.ts';
import { LIMITS, ROW_TOO_LARGE } from '../memory/limits.ts';
import { readLines } from '../store/lines.ts';

type Row = { line: number; end: number } & ({ value: unknown } | { fault: string; unfinished: boolean });

/** The JSON values in a file: one to a line, or the whole file as one. Blank lines are passed over. */
export function* readRows(
  path: string,
  start: { offset: number; line: number } = { offset: 0, line: 0 },
): Generator<Row> {
  let { line } = start;
  let atFirstRow = start.offset === 0;
  for (const { text, end, terminated } of readLines(path, start.offset)) {
    const place = { line: line + 1, end };
    if (terminated) line++;
    if (text?.trim() === '') continue;
    if (atFirstRow && text?.trim() === '{') {
      const { size } = statSync(path);
      yield rowOf(
        size > LIMITS.rowBytes ? null : new TextDecoder().decode(readFileSync(path)),
        { line, end: size },
        false,
      );
      return;
    }
    atFirstRow = false;
    yield rowOf(text, place, terminated);
  }
}

function rowOf(text: string | null, place: { line: number; end: number }, terminated: boolean): Row {
  try {
    if (text === null) return { ...place, fault: ROW_TOO_LARGE, unfinished: false };
    return { ...place, value: parseJson(text) };
  } catch (error) {
    return {
      ...place,
      fault: terminated ? messageOf(error) : `${messageOf(error)}, perhaps half written`,
      unfinished: !terminated,
    };
  }
}
