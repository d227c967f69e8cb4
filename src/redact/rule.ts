import { compiled } from '../memory/patterns.ts';

export const MASK: string = '[redacted]';

/** Where a secret starts and ends in a text. */
export type Span = [start: number, end: number];

export interface SecretRule {
  name: string;
  /** The rule runs only on a text that holds one of these, in any case. Each is lower case, and 3 characters or more. */
  keywords: string[];
  /**
   * A global pattern searches the whole text. A sticky one is tried only where a keyword starts, which is much faster
   * for common words. Without `locate`, the secret is the whole match.
   */
  pattern: RegExp;
  /** The secret that the match leads to, or null when there is none after all. */
  locate?(match: RegExpExecArray): Span | null;
  /**
   * Tests run these. «Guillemets» mark what must be masked, and `{20}`, `{hex20}`, `{upper20}` or `{digits20}` stand
   * for that many random characters, so that no literal here looks like a real key.
   */
  examples: string[];
  /** Near misses, which must stay as they are. */
  counterExamples: string[];
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

export function matchFrom(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return compiled(pattern).exec(text);
}

/** What a sticky pattern matches at a position, or '' for nothing. */
export function matchAt(pattern: RegExp, text: string, position: number): string {
  return matchFrom(pattern, text, position)?.[0] ?? '';
}
