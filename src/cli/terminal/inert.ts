/** Stored text is other people's text: on a terminal it may not move the cursor, set a colour or reorder a line. */

import { plainText } from '../../memory/text.ts';

const DIRECTION_CONTROLS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
/** What JSON leaves unescaped, and a terminal or a reader of lines would act on. */
const LIVE_IN_JSON = /[\u007f-\u009f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export function inertText(text: string): string {
  return plainText(text)
    .replace(DIRECTION_CONTROLS, '')
    .replace(/[\u2028\u2029]/g, '\n');
}

export function inertLine(text: string): string {
  return inertText(text).replace(/\s+/g, ' ').trim();
}

/** A path keeps its spaces, or it would be another path. */
export function inertPath(path: string): string {
  return inertText(path).replace(/[\n\t]/g, '?');
}

/** The same value to a parser, and harmless on a screen. */
export function inertJson(value: unknown, indent: number = 0): string {
  return JSON.stringify(value, null, indent).replace(
    LIVE_IN_JSON,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
