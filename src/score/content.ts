import { compiled } from '../memory/patterns.ts';
import type { Origin, Signal } from '../memory/records.ts';
import { oneLine } from '../memory/text.ts';
import type { Outline } from './outline.ts';
import { workReportIn } from './work-report.ts';

export interface ResponseContext {
  prompt: string | null;
  origin: Origin;
}

interface Wording {
  name: string;
  /** What the first, second and later matches are worth together. */
  points: number[];
  pattern: RegExp;
}

const WORDINGS: Wording[] = [
  {
    name: 'cause',
    points: [3, 4],
    pattern:
      /\broot causes?\b|\b(?:the|a) (?:[a-z]+ ){0,2}(?:issue|problem|bug|cause|reason|culprit|catch)(?: here)?(?: (?:is|was|might be|may be|seems to be)\b|\*{0,2}:)|\bcaused by\b|\b(?:happen|fail|occur|break|crash|hang)(?:s|es|ed|ing)? (?:because|when)\b|\bturn(?:s|ed) out\b|\bwhat(?:'s| is| was) (?:happening|going on|wrong)\b|\bwhy (?:it|this|that|the)\b/gi,
  },
  {
    name: 'diagnosis',
    points: [2],
    pattern: /^\W{0,4}(?:the )?(?:root cause\b|(?:why|what (?:happened|went wrong|was wrong))\b[^.\n]{0,60}$)/gim,
  },
  {
    name: 'reasons',
    points: [1, 2, 2, 3],
    pattern:
      /\bbecause\b|\bsince (?!then|\d)|\b(?:which|this|that) mean[st]\b|\bthat's why\b|\btherefore\b|\botherwise\b|\bdue to\b|, so (?!far)/gi,
  },
  {
    name: 'trade-off',
    points: [2, 3],
    pattern:
      /\btrade-?offs?\b|\b(?:pros|cons|downsides?|drawbacks?|caveats?|alternatives?|alternatively|rationale)\b|\b(?:option|approach) [1-3abc]\b|\brecommend(?:ed|ation)?\b|\bi'd (?:go with|suggest|lean|pick)\b|\b(?:the|design|key) decisions?\b|\b(?:chose|decided|opted)\b|\brather than\b|\bthat said\b|\bon the other hand\b|\bthe (?:\w+ )?(?:difference|distinction)\b/gi,
  },
  {
    name: 'review',
    points: [2],
    pattern:
      /^\W{0,4}(?:[\w-]+ ){0,3}(?:review|verdict|findings|analysis|assessment|risks|concerns)\b(?::|\W{0,3}$)/gim,
  },
  {
    name: 'how-to',
    points: [0, 2],
    pattern:
      /\byou(?: can| could| should| need|'d need|'ll need|'d want)\b|\bhow to\b|\bworkaround\b|^\W{0,4}step \d\b/gim,
  },
];

/** A question that wants knowledge, as opposed to "can you commit this?", or a request for thought. */
const ASKS_TO_KNOW = [
  /(?<=[.,!?:] |\n| so | and | but | ok )(?:why|how|what|which|where)\b/,
  /(?<=[.,!?:] |\n| so | and | but | ok )(?:is|are|does|do|did|should|would|could|can|will|have) (?!you )[^.?\n]*\?/,
  /\b(?:explain|compare|investigate|research|analy[sz]e|assess|evaluate|brainstorm|opinion|thoughts|risks)\b/,
  /pros and cons|trade-?off|do you think|(?:give|show|tell) me |i wonder|(?:check|verify|confirm) (?:that|if|whether) |(?<=\n|you |now |please )review /,
];

/** A report keeps this much of its base score, so that it takes a cause or reasons to get it saved. */
const REPORT_CEILING = 1;
/** A shorter text in the middle of a turn is thinking aloud: the causes that it names are guesses, about to be tried. */
const REMARK_WORDS = 120;

/** What a text says, on top of its shape. Wording is read in English only: other languages keep their base score. */
export function contentSignals({ blocks, words }: Outline, context: ResponseContext, baseScore: number): Signal[] {
  const own = blocks.filter(({ quoted }) => !quoted);
  const prose = own
    .map(({ text }) => text)
    .join('\n')
    .replaceAll('’', "'");
  const isMidTurn = context.origin === 'mid_turn';
  const signals = isMidTurn && words < REMARK_WORDS ? [] : WORDINGS.flatMap((wording) => wordingSignal(wording, prose));
  if (context.origin === 'plan') return [...signals, { name: 'plan', points: 3, evidence: 'put to you as a plan' }];

  const question = questionIn(context.prompt ?? '');
  const report = workReportIn(own, question !== null);
  if (report) signals.push({ name: 'work report', points: Math.min(-1, REPORT_CEILING - baseScore), evidence: report });
  else if (question && !isMidTurn) signals.push({ name: 'asked for', points: 2, evidence: `you asked "${question}"` });
  return signals;
}

function questionIn(prompt: string): string | null {
  const opening = `\n${prompt.slice(0, 600)}`;
  const lowered = opening.toLowerCase();
  const start = ASKS_TO_KNOW.map((pattern) => lowered.search(compiled(pattern))).find((index) => index >= 0);
  return start === undefined ? null : oneLine(opening.slice(start), 60);
}

function wordingSignal({ name, points, pattern }: Wording, prose: string): Signal[] {
  const matches = prose.match(compiled(pattern)) ?? [];
  const earned = points[Math.min(matches.length, points.length) - 1];
  if (!earned) return [];
  const phrases = new Set(matches.map((match) => `"${match.replace(/^\W+|\W+$/g, '').toLowerCase()}"`));
  return [{ name, points: earned, evidence: [...phrases].slice(0, 3).join(', ') }];
}
