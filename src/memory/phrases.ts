import { compiled } from './patterns.ts';
import { withoutMarkup } from './sentences.ts';
import { clip } from './text.ts';

/** These count only before punctuation: "Good, it builds" has one, and "Good names help" has none. */
const INTERJECTIONS = setOf(`
  yes, yeah, yep, no, nope, ok, okay, oh, ah, aha, hmm, well, wait, actually, honestly, sure, perfect, great,
  excellent, good, nice, cool, awesome, right, alright, absolutely, exactly, indeed, interesting, sorry, thanks,
  thank you, hi, hey, hello, hi claude, hey claude, done, all done, fixed, clean, got it, found it, there it is,
  i see, of course, good question, great question, good point, good catch, great catch, good call, good idea,
  great idea, good news, fair point, fair enough, you're right, you're correct, you're absolutely right`);
/** Words that lead up to a request or to a step, and say nothing of it. */
const RUN_UPS = setOf(`
  ok, okay, so, and, but, also, now, next, then, first, finally, please, just, maybe, actually, quickly, let me,
  let's, lets, i'll, i will, i'm going to, i need to, we need to, i also need to, i want to, we want to, i should,
  we should, can you, could you, would you, can we, could we, i'd like to, i'd like you to, i want you to,
  i need you to, your task is to, help me, tell me, give me, give me a, give me an, go ahead and, to be fair,
  do you think, have a look at, take a look at, i think, i wonder if, i see that, i can see, i can see that,
  it looks like, it seems like, i've, i've now, i've successfully, i have successfully, here's, here's a,
  here's an, here's the, here's my, here is, here is a, here is the, here are, here are the, here are some`);
const LONGEST_RUN_UP = 4;
const PAUSE = / ?[,.!:;—–…]+ ?| - |$/;
const SOURCE = /^(?:[Bb]ased on|[Ll]ooking at) [^,]{1,60}, /;
const CLAUSE_END =
  /[;:] | [—–-] | \(|[，；：]|, (?=(?:and|or|then|not|\w+ing)\b)| (?:because|so|which|but|since|by|while|and I) /g;
const DANGLING = /,?(?: (?:an?|the|and|or|of|to|in|on|for|with|that|from|is|are|if|at|by|as)){1,3}$|[,;:]$/;

function setOf(list: string): Set<string> {
  return new Set(list.split(',').map((phrase) => phrase.trim()));
}

/** A sentence without what only leads up to it: "Perfect! Now let me fix the import:" is "fix the import". */
export function gistOf(sentence: string): string {
  let gist = withoutMarkup(sentence.slice(0, 400));
  for (let lead = leadOf(gist); lead > 0; lead = leadOf(gist)) gist = gist.slice(lead);
  return gist.replace(/(?<![\s.,:;!。：！…—–-])[\s.,:;!。：！…—–-]+$/, '');
}

/** The length of the interjection or run-up that a phrase begins with. Lists cost a hook less than a pattern would. */
function leadOf(phrase: string): number {
  const start = phrase.slice(0, 40).toLowerCase();
  const { 0: pause = '', index = 0 } = compiled(PAUSE).exec(start) ?? {};
  if (INTERJECTIONS.has(start.slice(0, index))) return index + pause.length;
  const words = start.split(' ', LONGEST_RUN_UP + 1);
  for (let count = words.length - 1; count > 0; count--) {
    const lead = words.slice(0, count).join(' ');
    if (RUN_UPS.has(lead.replace(/[,:]$/, ''))) return lead.length + 1;
  }
  return compiled(SOURCE).exec(phrase)?.[0].length ?? 0;
}

/**
 * A phrase with a capital, unless its `source` has the first word as code. One that is too long is cut at the end of
 * a clause, or else after a word that means something.
 */
export function asTitle(words: string, limit: number, source: string = ''): string {
  const [first] = /^[a-zß-ÿа-я][a-zß-ÿа-я']*(?=:? |,|$)/.exec(words) ?? [];
  const phrase =
    first && !source.includes(`\`${first} `) && !source.includes(`\`${first}\``)
      ? words.charAt(0).toUpperCase() + words.slice(1)
      : words;
  if (phrase.length <= limit) return phrase;
  const start = phrase.slice(0, limit);
  const ends = [...start.matchAll(compiled(CLAUSE_END))].map(({ index }) => index);
  const end = ends.findLast((index) => isBalanced(start.slice(0, index))) ?? 0;
  if (end >= limit * 0.4) return withoutDangling(start.slice(0, end));
  const space = start.lastIndexOf(' ');
  return space >= limit / 2 ? `${withoutDangling(start.slice(0, space))}…` : clip(phrase, limit);
}

/** Words that were cut short, without the small ones left hanging at their end. */
export function withoutDangling(words: string): string {
  return words.replace(compiled(DANGLING), '');
}

function isBalanced(text: string): boolean {
  return text.split('(').length === text.split(')').length && text.split('"').length % 2 === 1;
}
