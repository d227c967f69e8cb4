declare const passedRedaction: unique symbol;

/** A value whose text has been through redaction. The store and the spool take nothing else. */
export type Redacted<Value> = Value & { readonly [passedRedaction]: true };

/** Carries the mark over to a value whose text all comes from redacted values. */
export function derivedFrom<Value>(_sources: Redacted<unknown> | Redacted<unknown>[], value: Value): Redacted<Value> {
  return value as Redacted<Value>;
}
