import { eastAsianWidth } from 'get-east-asian-width';

/** A character with whatever is drawn as a part of it. Bounded, so that a flood of accents is no single piece. */
export const CLUSTER: RegExp = /\p{RI}\p{RI}|.(?:[\p{M}\p{EMod}]|\u200d.){0,16}/gsu;

/** string-width says the same, but takes longer to build its list of every emoji than a command takes in all. */
export function clusterWidth(cluster: string): number {
  if (/^[\p{Mn}\p{Me}\p{Cf}]/u.test(cluster)) return 0;
  if (/^(?:\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\p{EMod}])/u.test(cluster)) return 2;
  return eastAsianWidth(cluster.codePointAt(0) ?? 0);
}
