/**
 * How clearly a text is about a prompt: the share of what the prompt says that the text says too, and in one place.
 * A ranking always has a first, however poor. This is on a fixed scale, so it can tell when to stay silent.
 */

import { compiled } from '../memory/patterns.ts';
import type { Shelf } from '../store/search-shelf.ts';
import { type Searchable, searchTextOf } from '../store/search-text.ts';
import { bestPassage, type Match, type Matcher, type Worth, worthInOrder } from './matches.ts';
import type { QueryWord } from './query.ts';

/** Added to every prompt's worth, so that agreeing with all of a few words proves less than with most of many. */
const DOUBT = 2;
const NEARBY_WIDTH = 200;
const NEARBY_SHARE = 0.6;
const ORDER_BONUS = 0.8;
const SUBJECT_BONUS = 0.5;
/** A longer text shares more by chance. */
const USUAL_LENGTH = 1500;
const SHORT_LENGTH = 600;
const UNSAVED_DISCOUNT = 0.9;

const EVERYDAY_WORTH = 0.3;
/** A word that memory lacks may be a synonym. An identifier that it lacks means that the prompt is about something else. */
const UNKNOWN_WORD_WORTH = 0.8;
const UNKNOWN_IDENTIFIER_WORTH = 1.5;
/** Rarity is judged as if there were this many more lessons, so that a word in two of the only three is not common. */
const IMAGINED_LESSONS = 30;

/** The way a prompt is put says whether memory is wanted. */
const MOODS: { name: string; sign: RegExp; eagerness: number }[] = [
  {
    name: 'asks for an explanation',
    sign: /(?:^|[,.?;:] |\band )(?:why|what|how|which|where|when|who|warum|wie|pourquoi|comment(?= [^?]{0,200}\?))\b|por qu[eéê]|¿|почему|зачем|为什么|為什麼|怎么|如何|なぜ|どうして|왜|어떻게|ทำไม/i,
    eagerness: 1.2,
  },
  {
    name: 'asks about the past',
    sign: /\b(?:did|didn['’]t|was|wasn['’]t|were|weren['’]t)\b[^.!?\n]{0,200}\?|\b(?:remember|remind me|last time|earlier|previously)\b|上次|之前|前回|지난번/i,
    eagerness: 1.1,
  },
  {
    name: 'goes on from what was just said',
    sign: /\b(?:this|these|those|now|here|above)\b|^(?:ok|okay|yes|yep|yeah|no|but|and|so|oh|also)\b/i,
    eagerness: 0.8,
  },
];

export function eagernessOf(prompt: string): number {
  return MOODS.reduce(
    (product, { sign, eagerness }) => (compiled(sign).test(prompt) ? product * eagerness : product),
    1,
  );
}

/** About 1 for a word that only one lesson has. */
export function worthAmong(lessons: Shelf, words: QueryWord[]): Worth {
  const total = lessons.records + IMAGINED_LESSONS;
  const rarityOf = ({ terms, everyday, role }: QueryWord): number => {
    if (everyday) return EVERYDAY_WORTH;
    const frequency = Math.min(lessons.records, lessons.frequencyOf(terms));
    if (frequency === 0) return role === 'compound' ? UNKNOWN_IDENTIFIER_WORTH : UNKNOWN_WORD_WORTH;
    return Math.max(EVERYDAY_WORTH, Math.sqrt(Math.log(total / (frequency + 0.5)) / Math.log(total / 1.5)));
  };
  const worths = new Map(words.map((word) => [word, word.weight * rarityOf(word)]));
  return (word) => worths.get(word) ?? 0;
}

export interface Agreement {
  /** In the record's body. */
  matches: Match[];
  /** The shared words that are not everyday ones, and how many of them are in what the record says it is about. */
  words: string[];
  inSubject: number;
  worth: number;
}

export function agreementWith(record: Searchable, matcher: Matcher, worthOf: Worth): Agreement {
  const { heading, body } = searchTextOf(record);
  const matches = matcher(`${body}\n${heading}`);
  const asked = record.kind === 'response' ? record.prompt : record.kind === 'note' ? body : '';
  const subject = matcher(`${heading}\n${asked?.slice(0, 300) ?? ''}`);
  const within = (some: Match[], width = Number.POSITIVE_INFINITY): number => bestPassage(some, width, worthOf).worth;
  const shared =
    (1 - NEARBY_SHARE) * within(matches) +
    NEARBY_SHARE * within(matches, NEARBY_WIDTH) +
    ORDER_BONUS * worthInOrder(matches, worthOf) +
    SUBJECT_BONUS * within(subject);
  const forLength = (USUAL_LENGTH / Math.max(body.length, SHORT_LENGTH)) ** 0.1;
  return {
    matches: matches.filter(({ end }) => end <= body.length),
    words: tellingWords(matches),
    inSubject: tellingWords(subject).length,
    worth: shared * forLength * (record.kind === 'response' && record.verdict === 'skip' ? UNSAVED_DISCOUNT : 1),
  };
}

function tellingWords(matches: Match[]): string[] {
  return [...new Set(matches.flatMap(({ word: { word, everyday } }) => (everyday ? [] : word)))];
}

export function clarityOf(shared: number, promptWorth: number, eagerness: number): number {
  return (eagerness * shared) / (promptWorth + DOUBT);
}
