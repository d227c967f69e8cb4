import { asTitle, gistOf } from '../memory/phrases.ts';
import { sentencesOf, withoutMarkup } from '../memory/sentences.ts';
import type { ResponseContext } from './content.ts';
import type { Block, Outline } from './outline.ts';
import { countTopicWords } from './topic.ts';

const TITLE_LENGTH = 80;
/** More topic words than this make no better a title. */
const ENOUGH_WORDS = 4;

interface Candidate {
  phrase: string;
  /** What its place in the answer or the prompt is worth, counted in topic words. */
  standing: number;
}

/** The heading, sentence or request that says best what an answer is about. */
export function titleOf(outline: Outline, context: ResponseContext): string {
  const blocks = outline.blocks.filter(({ quoted, kind }) => !quoted && kind !== 'cell').slice(0, 40);
  const answerIsLatin = isLatin(blocks.map(({ text }) => text.slice(0, 100)).join(' '));
  const candidates = [...headingCandidates(blocks), ...promptCandidates(context), ...sentenceCandidates(blocks)];
  let best = { title: '', worth: Number.NEGATIVE_INFINITY };
  for (const { phrase, standing } of candidates) {
    if (standing + ENOUGH_WORDS <= best.worth) continue;
    const title = asTitle(phrase, TITLE_LENGTH);
    const topicWords = Math.min(countTopicWords(title), ENOUGH_WORDS);
    const faults =
      (title.endsWith('…') ? 1.5 : 0) + (isLatin(title) === answerIsLatin ? 0 : 3) + (topicWords < 2 ? 3 : 0);
    const worth = standing + topicWords - faults - (topicWords === 0 ? 10 : 0);
    if (title !== '' && worth > best.worth) best = { title, worth };
  }
  return (
    best.title ||
    withoutMarkup(blocks[0]?.text.slice(0, TITLE_LENGTH) ?? '') ||
    (outline.fences > 0 ? 'Code' : 'Untitled')
  );
}

/** A first heading that outranks all the others is the text's own title. The rest name only a part of it. */
function headingCandidates(blocks: Block[]): Candidate[] {
  const headings = blocks.filter(({ kind }) => kind === 'heading');
  return headings.slice(0, 6).map((heading, index) => {
    const leads = index === 0 && blocks.indexOf(heading) <= 3;
    const outranks = headings.every((other) => other === heading || other.level > heading.level);
    const isListed = /^\W*(?:\w+ )?\d+[.):]/.test(heading.text);
    const standing = isListed ? -1.5 : leads && outranks ? 3.5 : leads ? 0.5 : -1;
    return { phrase: headingPhrase(heading.text), standing };
  });
}

function headingPhrase(heading: string): string {
  return withoutMarkup(heading.slice(0, 300))
    .replace(/^(?:\w+ )?\d+[.):] ?/, '')
    .replace(/^(?:(?:final |implementation )?(?:summary|plan|overview|report|answer)(?: ?[:—–-]| of(?: the)?) )/i, '')
    .replace(/(?: [—–-])? (?:summary|complete!?)$|[:：]$/i, '');
}

/** A text in the middle of a turn is about its own step, and not about all that was asked. */
function promptCandidates({ prompt, origin }: ResponseContext): Candidate[] {
  const lines = (prompt ?? '')
    .slice(0, 600)
    .split('```', 1)
    .join()
    .split('\n')
    .filter((line) => line.trim() !== '');
  const sentences = lines.slice(0, 4).flatMap((line) => (line.startsWith('#') ? [line] : sentencesOf(line)));
  return sentences.slice(0, 5).map((sentence, index) => {
    const start = origin === 'mid_turn' ? -2.5 : 0.6;
    if (sentence.startsWith('#')) return { phrase: headingPhrase(sentence.replace(/^#+/, '')), standing: start + 1 };
    const phrase = gistOf(sentence.replace(/https?:\/\/\S+|^[>❯*-] |(?<!\S)@/g, ''));
    const isQuestion = /^(?:why|how|what|which|where|when|is|are|does|do|should)\b|[？]$/i.test(phrase);
    const isRequest = phrase.length < sentence.length - 6 && /^\w+ /.test(phrase);
    const standing = start + (isQuestion ? 1 : 0) - (isQuestion ? 0.1 : 0.6) * index - vagueness(phrase);
    return { phrase: isRequest && !isQuestion ? phrase.replace(/\?+$/, '') : phrase, standing };
  });
}

function sentenceCandidates(blocks: Block[]): Candidate[] {
  const prose = blocks.filter(({ kind }) => kind !== 'heading').slice(0, 4);
  const sentences = prose.flatMap(({ kind, text }) =>
    sentencesOf(text.slice(0, 600).replace(/:\**\n[\s\S]*/, '')).map((sentence) => ({ kind, sentence })),
  );
  return sentences.slice(0, 8).map(({ kind, sentence }, index) => {
    const whole = gistOf(sentence);
    const phrase = gistOf(whole.replace(FINDING, ''));
    const standing = (phrase === whole ? 0 : 1) - 0.25 * index - (kind === 'item' ? 1 : 0) - vagueness(phrase);
    return { phrase, standing: NARRATION.test(withoutMarkup(sentence)) ? standing - 3 : standing };
  });
}

const FINDING =
  /^(?:(?:i )?found )?(?:the )?(?:\w+ ){0,2}(?:issue|problem|bug|cause|reason|culprit|answer|line)(?: here)?(?: (?:is|was)(?: that|:)?|:| [—–-]) /i;
const NARRATION =
  /\bi (?:now )?(?:have|understand|can see|see)\b(?! \w+ed\b)|\b(?:tests?|checks?|lint)\b.{0,20}\b(?:pass|clean|green)|\b(?:want me to|would you like|shall i|should i|let me know)\b|\bsummary\b|\?$/i;

/** A phrase that points at something outside itself, or speaks of its speaker, says less than its words promise. */
function vagueness(phrase: string): number {
  const points = /^(?:it|this|that|these|those|they|both)\b|\b(?:it|this|that|these|those|them)\??$/i.test(phrase);
  return (
    (points ? 1 : 0) + (/\b(?:i|me|my|you)\b/i.test(phrase) ? 0.7 : 0) + (/\/\S*\/\S*\/|[{}<>=|]/.test(phrase) ? 1 : 0)
  );
}

/** Names from code are Latin in any language, so a small share of other letters is enough to tell. */
function isLatin(text: string): boolean {
  return text.replace(/[\u0370-\u1dff\u3040-\ud7ff]+/g, '').length >= text.length * 0.9;
}
