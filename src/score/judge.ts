import type { Signal, Verdict } from '../memory/records.ts';
import type { Settings } from '../memory/settings.ts';
import { baseSignals, totalOf } from './base.ts';
import { contentSignals, type ResponseContext } from './content.ts';
import { outlineOf } from './outline.ts';
import { skipSignal } from './skip.ts';
import { titleOf } from './title.ts';

export interface Judgement {
  verdict: Verdict;
  /** The sum of the signals' points. */
  score: number;
  signals: Signal[];
  title: string;
}

/** Whether a response is worth keeping, why, and what to call it. */
export function judgeResponse(text: string, context: ResponseContext, settings: Settings['responses']): Judgement {
  const outline = outlineOf(text);
  const title = titleOf(outline, context);
  const skip = skipSignal(outline);
  if (skip) return { verdict: 'skip', score: 0, signals: [skip], title };

  const signals = baseSignals(outline);
  if (settings.contentSignals) signals.push(...contentSignals(outline, context, totalOf(signals)));
  const score = totalOf(signals);
  const verdict = score >= settings.saveAt ? 'save' : score >= settings.askAt ? 'ask' : 'skip';
  return { verdict, score, signals, title };
}
