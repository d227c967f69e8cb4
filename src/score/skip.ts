import type { Signal } from '../memory/records.ts';
import { sentencesOf, withoutMarkup } from '../memory/sentences.ts';
import { counted } from '../memory/text.ts';
import { structureSignals, totalOf } from './base.ts';
import type { Outline } from './outline.ts';

/** The second group can also begin an ordinary sentence ("No rows come back"), so it has to stand by itself. */
const ACKNOWLEDGEMENT =
  /^(?:(?:yes|ok|okay|got it|sounds good|fair enough|sure thing)(?![\w/-])|(?:no|sure|perfect|great|done|noted|absolutely|certainly|of course|makes sense|agreed|correct|exactly|right|understood|will do|on it)(?= ?(?:$|[,!;:…—–]|\.(?!\w)|- )))/i;
/** These may be the answer to a question, which the rest of the text then explains. */
const REPLY = /^(?:yes|no|sure|absolutely|certainly|of course|correct|exactly|right)/i;
const EXPLANATION = /\b(?:because|since|otherwise|the reason|which means|that's why)\b/i;

/** Why a text is skipped before it is scored, if it is. */
export function skipSignal(outline: Outline): Signal | null {
  const { words } = outline;
  if (words < 40 && totalOf(structureSignals(outline)) < 5) {
    return { name: 'too short', points: 0, evidence: `${counted(words, 'word')}, and 40 are needed` };
  }
  const acknowledgement = words < 120 ? acknowledgementOf(outline) : undefined;
  if (acknowledgement) {
    return { name: 'acknowledgement', points: 0, evidence: `opens with "${acknowledgement}" and is under 120 words` };
  }
  if (isMereQuestion(outline)) {
    return { name: 'question back', points: 0, evidence: 'at most two sentences, ending in a question' };
  }
  return null;
}

function acknowledgementOf({ blocks, fences }: Outline): string | undefined {
  const [first] = blocks;
  if (first?.kind !== 'paragraph' || first.quoted) return undefined;
  const [opening] = ACKNOWLEDGEMENT.exec(withoutMarkup(first.text.split('\n', 1).join())) ?? [];
  if (!opening || !REPLY.test(opening)) return opening;
  return fences > 0 || blocks.some(({ text }) => EXPLANATION.test(text)) ? undefined : opening;
}

function isMereQuestion({ blocks, endsInCode }: Outline): boolean {
  if (endsInCode || blocks.length > 2) return false;
  const sentences = blocks.flatMap(({ text }) => sentencesOf(withoutMarkup(text)));
  return sentences.length <= 2 && /[?？؟]$/.test(sentences.at(-1) ?? '');
}
