import type { WholeRecord } from '../memory/records.ts';
import type { Redacted } from '../memory/redacted.ts';
import { mapStrings } from './strings.ts';
import { redactExcerpt, redactText } from './text.ts';

/** What records are found and matched by. Every other string is redacted, also in fields that are added later. */
const IDENTIFYING = /^(?:id|project|kind|type|status|host|source|moment|resolved|fingerprint)$|_(?:ids?|uuid|at)$/;

/** For a record from outside. One that is already redacted is returned as it is. */
export function redactRecord(record: WholeRecord): Redacted<WholeRecord> {
  return mapStrings(record, redactField) as Redacted<WholeRecord>;
}

function redactField(text: string, field: string): string {
  if (IDENTIFYING.test(field)) return text;
  return field === 'text' ? redactText(text) : redactExcerpt(text);
}
