import type { Origin, Signal, Verdict } from '../memory/records.ts';
import type { Settings } from '../memory/settings.ts';
import { oneLine } from '../memory/text.ts';
import { countWords } from './words.ts';

export interface Judgement {
  verdict: Verdict;
  score: number;
  signals: Signal[];
  title: string;
}

export function judgeResponse(
  text: string,
  context: { prompt: string | null; origin: Origin },
  settings: Settings['responses'],
): Judgement {
  const words = countWords(text);
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  const signals = [
    { name: 'code blocks', points: 4 * Math.min(3, count(/^```/gm) >> 1), evidence: 'fenced code' },
    { name: 'headings', points: 3 * Math.min(4, count(/^#{1,4} /gm)), evidence: 'headings' },
    { name: 'length', points: words >= 300 ? 4 : words >= 150 ? 2 : words >= 80 ? 1 : 0, evidence: `${words} words` },
  ].filter(({ points }) => points !== 0);
  const score = signals.reduce((sum, { points }) => sum + points, 0);
  const verdict = score >= settings.saveAt ? 'save' : score >= settings.askAt ? 'ask' : 'skip';
  return { verdict, score, signals, title: oneLine(/^#+ (.+)/m.exec(text)?.[1] ?? context.prompt ?? text, 80) };
}
