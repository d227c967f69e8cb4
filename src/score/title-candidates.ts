import { compiled } from '../memory/patterns.ts';
import { gistOf } from '../memory/phrases.ts';
import type { Origin } from '../memory/records.ts';
import { sentencesOf, withoutMarkup } from '../memory/sentences.ts';
import type { ResponseContext } from './content.ts';
import type { Block } from './outline.ts';
import { topicWords } from './topic.ts';

interface Candidate {
  phrase: string;
  /** What its place and form are worth, before its words are weighed. */
  standing: number;
  /** Whether it comes from the answer itself. */
  isQuoted: boolean;
}

/** A subagent's brief is written to state its topic, while a text in the middle of a turn may have left the prompt's. */
const PROMPT_STANDING: Record<Origin, number> = { subagent: 1.6, final: 0.4, plan: 0.4, mid_turn: -1.5 };

export const OWN_TITLE: number = 3.5;

const LISTED = /^\W*(?:[A-Za-z]+ )?\d+[.):] ?/;
const LABEL = /^([^:：]{1,40})(?:: |：)(?=.{8})/;
const QUESTION =
  /^(?:why|how|what|which|where|is|are|does|should|explain|compare)\b|^(?:can|could|would|will) (?!you|we)|^do (?:i|we|they) |？$/i;
/** Commands, logs and markup that were pasted into a prompt. */
const PASTED = /^\s*(?:[❯➜$%>{<[]|at |\w+: \w+:|\w*(?:[Ee]rror|Exception): |Traceback )| --?\w+.* --?\w|\\$/;
const FINDING =
  /^(?:(?:i )?found )?(?:the |same )?(?:\w+ ){0,2}(?:issue|problem|bug|cause|reason|culprit|bottom line)(?: here| as before)?(?: (?:is|was|might be)(?: \w+:| that|:)?|:| [—–-]) /i;
const CAUSE_HEADING = /^\W*(?:the )?(?:root cause|cause|problem|diagnosis)\W*$/i;

/** Forms that say less than their words promise, and what each costs. */
const WEAKNESSES: [RegExp, number][] = [
  [/\bi (?:now )?(?:have|understand|can see|see)\b|\b(?:want me to|would you like|shall i|let me|summary)\b/i, 3],
  [/\b(?:tests?|checks?|lint|suite|validation)\b.{0,20}\b(?:pass|clean|green)/i, 3],
  [/^(?:it|this|that|these|those|they|both|there)\b|\b(?:it|this|that|these|those|them)\??$/i, 1],
  [/^(?:when|if|after|since|while|until|as)\b/i, 1],
  [/\b(?:i|me|my|you|we)\b/i, 0.5],
  [/^(?:i|you(?: are)?) /i, 1],
  [/\/\S*\/\S*\/|[{}<>=|]|\b[0-9a-f]{7,}\b|\blines? \d/, 1],
];

/** A first heading that outranks the others, or opens the text with why or how, is its title. The rest name a part. */
export function headingCandidates(blocks: Block[]): Candidate[] {
  const headings = blocks.filter(({ kind }) => kind === 'heading');
  return headings.slice(0, 6).map((heading, index) => {
    const leads = index === 0 && blocks.indexOf(heading) <= 3;
    const outranks = headings.every((other) => other === heading || other.level > heading.level);
    const opensWithTopic = heading === blocks[0] && /^\W*(?:why|how) /i.test(heading.text);
    const standing = compiled(LISTED).test(heading.text)
      ? -1.5
      : leads && (outranks || opensWithTopic)
        ? OWN_TITLE
        : leads
          ? 2
          : -0.5;
    return { phrase: headingPhrase(heading.text), standing, isQuoted: true };
  });
}

/** The first few sentences, of which one that names a cause stands out. */
export function sentenceCandidates(blocks: Block[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (const [position, { kind, text }] of blocks.slice(0, 8).entries()) {
    if (kind === 'heading' || kind === 'cell') continue;
    const above = blocks[position - 1];
    const opensCause = above?.kind === 'heading' && CAUSE_HEADING.test(above.text);
    for (const [index, sentence] of sentencesOf(text.slice(0, 600).replace(/(?<=:\**)\n.*/s, '')).entries()) {
      if (candidates.length === 10) return candidates;
      const whole = gistOf(sentence);
      const isFinding = compiled(FINDING).test(whole);
      const phrase = withoutLabel(isFinding ? gistOf(whole.replace(compiled(FINDING), '')) : whole);
      const isAside =
        kind === 'item' || compiled(LISTED).test(phrase) || /^[\w ]{1,20}: /.test(phrase) || /[?？]$/.test(phrase);
      const merit = (isFinding || (opensCause && index === 0) ? 2 : 0) - (isAside ? 1.2 : 0);
      candidates.push({
        phrase,
        standing: merit - 0.3 * (candidates.length + position) - weakness(phrase),
        isQuoted: true,
      });
    }
  }
  return candidates;
}

export function promptCandidates({ prompt, origin }: ResponseContext): Candidate[] {
  const [typed = ''] = (prompt ?? '').slice(0, 600).split('```', 1);
  const lines = typed.split('\n').map((line) => line.replace(/(?<=[:.?!])\\$/, ''));
  // What follows a pasted command is its output.
  const pasted = lines.findIndex((line) => compiled(PASTED).test(line));
  const sentences = (pasted < 0 ? lines : lines.slice(0, pasted))
    .flatMap(sentencesOf)
    .filter((sentence) => !sentence.includes('://'));
  return sentences.slice(0, 5).map((sentence, index) => {
    const standing = PROMPT_STANDING[origin];
    if (sentence[0] === '#') return { phrase: headingPhrase(sentence), standing: standing + 1, isQuoted: false };
    const gist = withoutLabel(gistOf(sentence.replace(/^[*-] |(?<!\S)@/g, '')));
    // "Can you add a retry?" is a request, and no question once "Can you" is gone.
    const phrase =
      /\b(?:can|could|would|will) (?:you|we)\b/i.test(sentence) && !compiled(QUESTION).test(gist)
        ? gist.replace(/\?+$/, '')
        : gist;
    const merit = compiled(QUESTION).test(phrase) ? 1.2 - 0.1 * index : -0.3 - 0.5 * index;
    return { phrase, standing: standing + merit - weakness(phrase), isQuoted: false };
  });
}

function headingPhrase(heading: string): string {
  const phrase = withoutMarkup(heading.slice(0, 300)).replace(/^#+ /, '').replace(compiled(LISTED), '');
  return withoutLabel(phrase).replace(
    /^(?:summary of (?:the )?|plan to |comprehensive )|(?: [—–-])? (?:summary|complete!?)$|[:：]$/gi,
    '',
  );
}

/** Drops a label that any answer could have, such as "Final summary:". That a text is a review is worth saying. */
function withoutLabel(phrase: string): string {
  const [whole, label = ''] = LABEL.exec(phrase) ?? [];
  return whole && topicWords(label).length === 0 && !/review$/i.test(label)
    ? gistOf(phrase.slice(whole.length))
    : phrase;
}

function weakness(phrase: string): number {
  return WEAKNESSES.reduce((sum, [pattern, cost]) => sum + (compiled(pattern).test(phrase) ? cost : 0), 0);
}
