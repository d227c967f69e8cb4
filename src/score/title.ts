import { asTitle } from '../memory/phrases.ts';
import { withoutMarkup } from '../memory/sentences.ts';
import { oneLine } from '../memory/text.ts';
import type { ResponseContext } from './content.ts';
import type { Outline } from './outline.ts';
import { headingCandidates, OWN_TITLE, promptCandidates, sentenceCandidates } from './title-candidates.ts';
import { topicWords } from './topic.ts';
import { countWords } from './words.ts';

const TITLE_LENGTH = 90;
const BODY_LENGTH = 4000;
/** The most that a phrase's own words can add to its standing. */
const BEST_WORDING = 4.5;
/** Two words of its own reach this. */
const GOOD_WORDING = 1;

/** The heading, sentence or request that says best what an answer is about. */
export function titleOf(outline: Outline, context: ResponseContext): string {
  const blocks = outline.blocks.filter(({ quoted }) => !quoted).slice(0, 200);
  const body = blocks
    .map(({ text }) => text.slice(0, BODY_LENGTH))
    .join('\n')
    .slice(0, BODY_LENGTH)
    .toLowerCase();
  const headings = headingCandidates(blocks);
  // Nothing stands as high as a text's own title, so most long texts need no further look.
  const [top] = headings;
  const hasOwnTitle = top && top.standing >= OWN_TITLE && wordingWorth(top.phrase, body, 2) >= GOOD_WORDING;
  if (hasOwnTitle) return asTitle(top.phrase, TITLE_LENGTH, body);

  const own = [...headings, ...sentenceCandidates(blocks)];
  // A remark between two tool calls is about its own step, and not about all that was asked.
  const isRemark = context.origin === 'mid_turn' && outline.words < 40 && own.some(({ phrase }) => phrase !== '');
  const candidates = isRemark ? own : [...own, ...promptCandidates(context)];

  let best = { title: '', worth: Number.NEGATIVE_INFINITY };
  for (const { phrase, standing, isQuoted } of candidates.toSorted((one, other) => other.standing - one.standing)) {
    if (standing + BEST_WORDING <= best.worth) break;
    const title = asTitle(phrase, TITLE_LENGTH, body);
    const worth = standing + wordingWorth(title, body, isQuoted ? 2 : 1);
    if (title !== '' && worth > best.worth) best = { title, worth };
  }
  const opening = withoutMarkup(outline.blocks[0]?.text.slice(0, 300) ?? '');
  return best.title || oneLine(opening, TITLE_LENGTH) || (outline.fences > 0 ? 'Code' : 'Untitled');
}

/** A good title has words of its own, words that the answer keeps using, the answer's script, and an end. */
function wordingWorth(title: string, body: string, usesNeeded: number): number {
  const words = topicWords(title);
  const count = countWords(words.join(' '));
  if (count === 0) return -12;
  const recurring = words.filter((word) => {
    const stem = word.slice(0, Math.max(4, word.length - 2));
    const first = body.indexOf(stem);
    return first >= 0 && (usesNeeded === 1 || body.includes(stem, first + 1));
  });
  const flaws = (count < 2 ? 3 : 0) + (title.endsWith('…') ? 1.2 : 0) + (isLatin(title) === isLatin(body) ? 0 : 4);
  return 0.6 * Math.min(count, 4) + 0.7 * Math.min(recurring.length, 3) - flaws;
}

/** Names from code are Latin in any language, so a small share of other letters is enough to tell. */
function isLatin(text: string): boolean {
  return text.replace(/[\u0370-\u1dff\u3040-\ud7ff]+/g, '').length >= text.length * 0.9;
}
