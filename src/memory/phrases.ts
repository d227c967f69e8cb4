import { withoutMarkup } from './sentences.ts';
import { clip } from './text.ts';

/** Interjections and praise, as far as the punctuation that ends them. */
const INTERJECTION =
  /^(?:(?:yes|yeah|yep|no|nope|ok|okay|oh|ah|aha|hm+|well|wait|actually|sure|perfect|great|excellent|good|nice|cool|awesome|right|alright|absolutely|exactly|indeed|interesting|sorry|thanks|thank you|(?:hi|hey|hello)(?: \w+)?|honestly|fixed|clean|there it is|done|all done|got it|found it|i see|of course|(?:good|great|excellent|fair|nice) (?:question|point|catch|call|idea|news)|you(?:'re| are) (?:\w+ )?(?:right|correct))(?: ?[,.!:;—–…]+| -|$) ?)+/i;
/** Words that lead up to a request or to a step, and say nothing of it. */
const RUN_UP =
  /^(?:(?:ok|okay|so|and|but|also|now|next|then|first|finally|please|just|maybe|actually|quickly|let me|let's|lets|i'll|i will|i'm going to|(?:i|we) (?:\w+ )?(?:need|want|have) to|(?:i|we) should|(?:can|could|would|will) (?:you|we)|i(?:'d| would) like(?: you)? to|i (?:want|need) you to|your task is to|help me|go ahead and|to be (?:fair|honest|clear)|(?:based on|looking at) [^,]{1,60}(?=,)|do you think|(?:have|take) a look at|(?:double.)?check(?=:| that| if| whether)(?: that| if| whether)?|give me(?: an?| the)?|tell me|(?:do|perform|run) a (?:web )?search (?:to|for)|i think|i wonder if|i (?:can )?see(?: that)?|it (?:looks|seems) like|i(?:'ve| have)(?: now| successfully)?(?= \w+ed\b)|here(?:'s| is| are)(?: the| an?| my| some)?)[,:]? )+/i;
const CLAUSE_END =
  /[;:] | [—–-] | \(|[，；：]|, (?=(?:and|or|then|not|\w+ing)\b)| (?:because|so|which|but|since|by|while|and I) /g;
const DANGLING = /(?: (?:an?|the|and|or|of|to|in|on|for|with|that|from|is|are|if))+$|[,;:]$/;

/** A sentence without what only leads up to it: "Perfect! Now let me fix the import:" is "fix the import". */
export function gistOf(sentence: string): string {
  return withoutMarkup(sentence)
    .replaceAll('’', "'")
    .replace(INTERJECTION, '')
    .replace(RUN_UP, '')
    .replace(/(?<![\s.,:;!。：！…—–-])[\s.,:;!。：！…—–-]+$/, '');
}

/**
 * A phrase with a capital, unless its `source` has the first word as code. One that is too long is cut at the end of
 * a clause, or else after a word that means something.
 */
export function asTitle(words: string, limit: number, source = ''): string {
  const [first] = /^[a-zß-ÿа-я][a-zß-ÿа-я']*(?=[ ,:]|$)/.exec(words) ?? [];
  const phrase =
    first && !source.includes(`\`${first} `) && !source.includes(`\`${first}\``)
      ? words.charAt(0).toUpperCase() + words.slice(1)
      : words;
  if (phrase.length <= limit) return phrase;
  const start = phrase.slice(0, limit);
  const ends = [...start.matchAll(CLAUSE_END)].map(({ index }) => index);
  const end = ends.findLast((index) => isBalanced(start.slice(0, index))) ?? 0;
  if (end >= limit * 0.4) return start.slice(0, end).replace(/,$/, '');
  const space = start.lastIndexOf(' ');
  return space >= limit / 2 ? `${start.slice(0, space).replace(DANGLING, '')}…` : clip(phrase, limit);
}

function isBalanced(text: string): boolean {
  return text.split('(').length === text.split(')').length && text.split('"').length % 2 === 1;
}
