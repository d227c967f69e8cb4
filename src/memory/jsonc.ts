import { readFileSync, statSync } from 'node:fs';
import { type ParseError, parse, printParseErrorCode } from 'jsonc-parser';
import { UserError } from './errors.ts';
import { nestsTooDeeply } from './json.ts';
import { LIMITS } from './limits.ts';

/** A settings file's text, or null if there is none. */
export function readSettingsText(path: string): string | null {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) return null;
  if (size > LIMITS.settingsBytes) {
    throw new UserError(`${path} is larger than ${LIMITS.settingsBytes} bytes.`, 'Trim it, then try again.');
  }
  return new TextDecoder().decode(readFileSync(path));
}

/** Parses JSON as people write it, with comments and trailing commas. An empty file is an empty object. */
export function parseJsonc(text: string, path: string): unknown {
  if (nestsTooDeeply(text)) throw new UserError(`${path} is nested more than ${LIMITS.nesting} deep.`, 'Correct it.');
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [first] = errors;
  if (!first) return value ?? {};
  const line = text.slice(0, first.offset).split('\n').length;
  const cause = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  throw new UserError(`${path} is not valid JSON: ${cause} on line ${line}.`, 'Correct it, or save it as UTF-8.');
}
