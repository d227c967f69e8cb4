const LONG_TEXT = '\n'.repeat(1000);
const seen = new WeakSet<RegExp>();

/**
 * The same pattern, as machine code. V8 goes there by way of bytecode, which takes three times as long, unless the
 * first text that it meets is a long one. A hook uses most patterns once or twice, so compiling is all that they cost.
 */
export function compiled(pattern: RegExp): RegExp {
  if (!seen.has(pattern)) {
    seen.add(pattern);
    LONG_TEXT.search(pattern);
  }
  return pattern;
}

export function anyOf(...patterns: RegExp[]): RegExp {
  return new RegExp(patterns.map(({ source }) => source).join('|'));
}
