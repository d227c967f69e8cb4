/** A choice that a commit's or a pull request's subject makes, with its reason there or in the body. */

import { gistOf } from '../../memory/phrases.ts';
import { sentencesOf } from '../../memory/sentences.ts';
import type { Choice } from './finding.ts';
import { passagesOf } from './passages.ts';
import { BECAUSE, IN_ORDER, splitAt, UNSETTLED } from './reasons.ts';

interface Wording {
  /** One of these, in lower case, is in every subject that `choice` matches. */
  cues: string[];
  /** Takes up one means in place of another. */
  choice: RegExp;
  /** What stands between the choice and its reason. */
  because: RegExp;
  reasonFirst?: boolean;
}

const WORDINGS: Wording[] = [
  {
    cues: ['instead of', 'rather than', 'in favo', ' over '],
    choice:
      /^(?:(?:use|adopt|keep|store|switch to|drop) .+ (?:instead of|rather than|in favou?r of)|(?:we )?(?:prefer|choose|chose|pick) .+ over) /i,
    because: BECAUSE,
  },
  {
    // Longer names than these describe an edit, and not a means.
    cues: ['switch', 'migrate', 'replace', 'swap'],
    choice:
      /^(?:(?:switch|migrate) (?:\S+ ){0,2}from (?:\S+ ){1,2}to |(?:replace|swap) \S+ (?:with|for|by) \S+(?: for .+| in .+)?$)/i,
    because: BECAUSE,
  },
  { cues: ['decided', 'decision:'], choice: /^(?:(?:we )?decided (?:to|on|against)|decision:) /i, because: BECAUSE },
  {
    cues: ['而不是', '而非', '代替', '取代', '替代', '迁移到', '切换到'],
    choice: /(?:用|选择).+(?:而不是|而非|代替|取代|替代)|从.+(?:迁移|切换)到/,
    because: /[，,]? ?(?:因为|原因是)/,
  },
  {
    cues: ['ではなく', '代わりに', '移行', '切り替え'],
    choice: /(?:ではなく|代わりに).+(?:使|採用|選)|から.+[にへ](?:移行|切り替え)/,
    because: /(?:な?ため|な?ので)[、,]? ?/,
    reasonFirst: true,
  },
  {
    cues: ['statt ', 'anstelle ', 'wechsel', 'umstell'],
    choice:
      /^(?=.*(?:verwend|nutz|einsetz|entschied)).*(?:statt|anstelle) |^(?=.*(?:wechsel|umstell)).*\bvon .+ (?:zu|auf) /i,
    because: /,? (?:weil|denn) |, da /,
  },
  {
    cues: ['au lieu d', 'plutôt qu', 'à la place d', 'remplace'],
    choice: /(?:utilis|choisi|adopt).+ (?:au lieu d|plutôt qu|à la place d)|^remplacer? \S+ par /i,
    because: /,? (?:parce qu(?:e |')|puisqu(?:e |')|car )/,
  },
  {
    cues: ['en lugar de', 'en vez de', 'reemplaza', 'migra'],
    choice: /\b(?:us[ao]|utiliz|eleg|adopt).+ en (?:lugar|vez) de|^reemplazar? \S+ (?:por|con) |^migrar? de .+ a /i,
    because: /,? (?:porque|ya que|puesto que) /,
  },
];

const SCOPE = /^(?!decision)([\w/.-]+)(?:\([^)]*\))?!?: /i;
const WEIGHED = /^(?:(?:we|i) (?:also )?)?(?:considered|evaluated|weighed) .+\bbut\b/i;
/** A sentence that goes on to say what was done, or a trailer. */
const NO_REASON =
  /^(?:(?:also|now|this (?:commit|change|pr)) )?(?:add|updat|remov|replac|switch|migrat|us|mov|renam|chang|fix|drop|delet|convert|implement|refactor|clos)(?:e|e?s|ed)? |^[\w-]+: |^generated with/i;

export function choiceInSubject(message: string): Choice | undefined {
  const [line = ''] = message.slice(0, 400).split('\n', 1);
  const [scope = '', type = ''] = SCOPE.exec(line) ?? [];
  const subject = line.slice(scope.length).trim();
  const stated = (choice: string, reason?: string): Choice | undefined =>
    reason && !UNSETTLED.test(choice)
      ? { choice: gistOf(choice), reason, rule: 'stated-choice', evidence: line }
      : undefined;
  const body = message.slice(line.length);
  const lowered = subject.toLowerCase();
  for (const wording of WORDINGS.filter(({ cues }) => cues.some((cue) => lowered.includes(cue)))) {
    const parts = splitAt(subject, [wording.because]);
    const [choice = '', reason] = wording.reasonFirst ? parts.toReversed() : parts;
    if (!wording.choice.test(choice)) continue;
    // The body of a fix, or of one function put for another, tells of a fault and not of a choice.
    const isRepair = /fix/i.test(type) || /\b[a-z]{2,}[A-Z_]\w*[a-z]|\(\)/.test(choice);
    return stated(choice, reason ?? (isRepair ? undefined : reasonIn(body, choice, wording)));
  }
  if (!['onsidered ', 'valuated ', 'eighed '].some((cue) => body.includes(cue))) return undefined;
  return stated(
    subject,
    sentencesIn(body).find((sentence) => WEIGHED.test(sentence)),
  );
}

/** The first sentence that gives a reason in so many words, or else says something of a thing that the choice names. */
function reasonIn(body: string, choice: string, { because }: Wording): string | undefined {
  const sentences = sentencesIn(body).slice(0, 4);
  const names = namesIn(choice.replace(/^[A-Z][a-z]+ (?!(?:an)?statt|anstelle|[^ -~])/, ''));
  return (
    sentences.find((sentence) => because.test(` ${sentence.toLowerCase()}`)) ??
    sentences.find((sentence) => !NO_REASON.test(sentence) && namesIn(sentence).some((name) => names.includes(name))) ??
    sentences.find(
      (sentence) =>
        IN_ORDER.test(sentence) || /^(?:it|this) (?:is|has|needs|avoids|keeps|lets|gives)\b/i.test(sentence),
    )
  );
}

function namesIn(text: string): string[] {
  const words = text.match(/\w{4,}|[A-Z]\w+/g) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => !/^(?:from|with|instead|rather|than|over|the|we)$/.test(word));
}

function sentencesIn(body: string): string[] {
  return passagesOf(body).flatMap(({ text }) => sentencesOf(text));
}
