import { clip, plainText } from '../memory/text.ts';
import { bestPassage, type Match, type Matcher, type Worth } from './matches.ts';

export interface Snippet {
  /** Plain text on one line. */
  snippet: string;
  /** The offsets in it of each matching word's start and end. */
  highlights: [number, number][];
}

/** The best passage, from the start of its sentence where that is near. */
export function excerptOf(text: string, matches: Match[], width: number, worthOf: Worth): string {
  const passage = bestPassage(matches, width * 0.7, worthOf).matches;
  const [first, last] = [passage[0]?.start ?? 0, passage.at(-1)?.end ?? 0];
  const start = text.length <= width ? 0 : startBefore(text, first, Math.floor((width - (last - first)) * 0.8));
  const rest = plainText(text.slice(start, start + width * 3))
    .replace(/\s+/g, ' ')
    .trim();
  const isCut = start + width * 3 < text.length;
  return clip(`${start > 0 ? '…' : ''}${rest}${isCut ? '…' : ''}`, width);
}

function startBefore(text: string, at: number, room: number): number {
  const from = Math.max(0, at - Math.max(0, room));
  const lead = text.slice(from, at);
  const sentence = [...lead.matchAll(/[.!?] |[\n。！？]/g)].at(-1);
  if (sentence) return from + sentence.index + sentence[0].length;
  if (from === 0) return 0;
  const near = Math.max(from, at - 40);
  const space = text.slice(near, at).indexOf(' ');
  return space >= 0 ? near + space + 1 : near + Number(/[\udc00-\udfff]/.test(text.charAt(near)));
}

export function highlighted(snippet: string, matcher: Matcher): Snippet {
  const highlights: [number, number][] = [];
  for (const { start, end } of matcher(snippet)) {
    const last = highlights.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else highlights.push([start, end]);
  }
  return { snippet, highlights };
}
