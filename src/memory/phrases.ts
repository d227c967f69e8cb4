import { withoutMarkup } from './sentences.ts';
import { clip } from './text.ts';

/** Interjections and praise, as far as the punctuation that ends them. */
const INTERJECTION =
  /^(?:(?:yes|yeah|yep|no|nope|ok|okay|oh|ah|aha|hm+|well|wait|actually|sure|perfect|great|excellent|good|nice|cool|awesome|right|alright|absolutely|exactly|indeed|interesting|sorry|thanks|thank you|hi|hey|hello|done|all done|got it|found it|i see|of course|(?:good|great|excellent|fair|nice) (?:question|point|catch|call|idea|news)|you(?:'re| are) (?:\w+ )?(?:right|correct))(?: ?[,.!:;—–…]+| -|$) ?)+/i;
/** Words that lead up to a request or to a step, and say nothing of it. */
const RUN_UP =
  /^(?:(?:ok|okay|so|and|but|also|now|next|then|first|finally|please|just|maybe|actually|quickly|let me|let's|lets|i'll|i will|i'm going to|(?:i|we) (?:\w+ )?(?:need|want|have) to|(?:i|we) should|(?:can|could|would|will) (?:you|we)|i(?:'d| would) like(?: you)? to|i (?:want|need) you to|your task is to|help me|go ahead and|i think|i wonder if|i (?:can )?see(?: that)?|it (?:looks|seems) like|i(?:'ve| have)(?: now| successfully)?(?= \w+ed\b)|here(?:'s| is| are)(?: the| an?| my| some)?)[,:]? )+/i;

/** A sentence without what only leads up to it: "Perfect! Now let me fix the import:" is "fix the import". */
export function gistOf(sentence: string): string {
  return withoutMarkup(sentence)
    .replaceAll('’', "'")
    .replace(INTERJECTION, '')
    .replace(RUN_UP, '')
    .replace(/(?<![\s.,:;!。：！…—–-])[\s.,:;!。：！…—–-]+$/, '');
}

/** A phrase as a title: with a capital, unless it opens with code, and cut at a clause or a word if it is too long. */
export function asTitle(phrase: string, limit: number): string {
  const title = phrase.replace(/^[a-zß-ÿа-я](?=[a-zß-ÿа-я']*(?:[ ,]|$))/, (letter) => letter.toUpperCase());
  if (title.length <= limit) return title;
  const start = title.slice(0, limit);
  const clauses = [...start.matchAll(/[,;:] | [—–-] | \(|[，；：]| (?:because|so|which|but|since|by|when|while) /g)];
  const end = clauses.map(({ index }) => index).findLast((index) => isBalanced(start.slice(0, index))) ?? 0;
  if (end >= limit / 2) return start.slice(0, end);
  const space = start.lastIndexOf(' ');
  return space >= limit / 2 ? `${start.slice(0, space).replace(/[,;:]$/, '')}…` : clip(title, limit);
}

function isBalanced(text: string): boolean {
  return text.split('(').length === text.split(')').length && text.split('"').length % 2 === 1;
}
