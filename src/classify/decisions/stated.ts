import { gistOf } from '../../memory/phrases.ts';
import { sentencesOf } from '../../memory/sentences.ts';
import type { Choice } from './finding.ts';
import { type Passage, passagesOf } from './passages.ts';

/** A `record` is a commit, a pull request or an issue, which says what was done. The others also muse and instruct. */
export type Medium = 'record' | 'document' | 'response';

const MAY_STATE_A_CHOICE =
  /instead|rather than|in favou?r of|\bchose|decided|decision|\bopted|(?:went|go|going) with|settled on|\bpicked|\bprefer|considered|deliberately|intentionally|on purpose|\bswitch(?:ed)? from/i;

/** Says outright that there was a choice, and so implies an alternative. */
const CHOOSES =
  /(?:^|\b(?:i|we|team)(?:'ve|'m|'re|'ll| have| has| am| are| will)? (?:\w+ly |also |therefore )?)(?:chosen?|decided(?! by)|opted|went with|going with|settled on|picked(?! up))\b|\b(?:i|we)(?:'ll| will) go with\b|\b(?:was|were|is|been) (?:chosen|preferred)\b|\b(?:i|we) (?:also )?considered\b.*\bbut\b/i;
/** Takes up one means of doing something. "Fails instead of hanging" tells of behaviour, and not of a choice. */
const ADOPTS =
  /(?:^|[:—–] |\b(?:i|we)(?:'ve|'m|'re|'ll| have| now| also| will)* |\b(?:is|are) (?:now )?|^(?:instead of|rather than) [^,]+, )(?!(?<=(?:is|are) (?:now )?)\w+ing)(?:us(?:e|es|ed|ing)|switch(?:ed|es|ing)?|ke(?:ep|eps|pt|eping)|stor(?:e|es|ed)|prefer(?:red)?|adopt(?:ed)?|pin(?:ned)?|rel(?:y|ied)|reus(?:e|ed)|mov(?:e|ed)|put|implement(?:ed)?|buil[dt]|vendor(?:ed)?|drop(?:ped)?|remov(?:e|ed)|replac(?:e|ed)|le(?:ave|ft))\b/i;
const ALTERNATIVE =
  /\b(?:instead of|rather than|in favou?r of)\b|\b(?:prefer|chose|picked|went with)\w* .+ over\b|\bswitch(?:ed)? from .+ to\b/i;
const ON_PURPOSE = /\b(?:deliberately|intentionally|on purpose)\b/i;
/** Proposed, asked, denied or reported as a fault: not chosen. */
const UNSETTLED =
  /\?$|\b(?:could|would|should|might|may|maybe|consider|if|unless|whether|you|your|let me|recommend\w*|suggest\w*|option \w:|not yet|haven't|incorrectly|wrongly|mistakenly|accidentally|tbd)\b|'d\b/i;

const BECAUSE =
  /[,;]? (?:[—–-] )?\(?(?:because(?! of\b)|since(?! \d| then\b)|given that|as (?=(?:it|they|this|that|we|there)\b)) ?/i;
const IN_ORDER =
  /[,;]? (?:[—–-] )?\(?(?=because of|due to|so that|so (?:the|it|we|they|an?|no)\b|in order to|to (?:avoid|prevent|keep|reduce|ensure|allow|preserve|match|stay)|avoiding|which (?:avoids|keeps|lets|means|is)|for (?:better|simplicity|consistency|performance|speed|safety|compatibility|portability|robustness|its)\b)/i;
const ASIDE = /(?: [—–]|[:;]) /;
const REASON_LABEL = /^(?:reason(?:ing|s)?|rationale|why|justification|motivation): ?/i;
const REASON_SENTENCE = /^(?:this|that|it) (?:avoids|keeps|lets|way|prevents|allows|means|is because)\b|^the reason\b/i;

const DECISION_LABEL = /^(?:(?:design|key|final) )?(?:decision|chosen (?:option|approach))(?: \d+)?: ?/i;
const DECISION_SECTION = /^(?:(?:key|design|technical|architectur(?:e|al)) )*decisions?(?: outcome| made| log)?$/i;
const REASON_SECTION = /^(?:rationale|reason(?:ing|s)?|why|context|motivation)$/i;

/** The choices that a text states together with a reason. */
export function statedChoices(text: string, medium: Medium): Choice[] {
  if (!MAY_STATE_A_CHOICE.test(text)) return [];
  const passages = passagesOf(text.replaceAll('’', "'"));
  const reasonGiven = passages.find(({ section }) => REASON_SECTION.test(section))?.text;
  return passages.flatMap((passage, index) => {
    const next = passages[index + 1]?.text ?? '';
    const labelledReason = REASON_LABEL.test(next) ? next.replace(REASON_LABEL, '') : undefined;
    const opensSection = passages[index - 1]?.section !== passage.section;
    const declared = declaredChoice(passage, labelledReason ?? (opensSection ? reasonGiven : undefined));
    return declared ?? choiceInProse(passage.text, medium, labelledReason) ?? [];
  });
}

/** Under a label or a heading that calls it a decision, as in a design record. */
function declaredChoice({ text, section }: Passage, reasonNearby: string | undefined): Choice | undefined {
  const isLabelled = DECISION_LABEL.test(text);
  if (!isLabelled && !DECISION_SECTION.test(section)) return undefined;
  if (REASON_LABEL.test(text) || /^\|[ |:-]*(?:$|(?:decision|choice|topic|question|area|#) )/i.test(text))
    return undefined;
  const [first = '', ...rest] = sentencesOf(text.replace(DECISION_LABEL, ''));
  const parts = text[0] === '|' ? splitRow(text) : splitAt(first, [BECAUSE, IN_ORDER, ASIDE]);
  const [choice, reason = rest.join(' ') || reasonNearby] = parts;
  if (!reason || UNSETTLED.test(choice) || /\?$|:$/.test(text)) return undefined;
  return { choice: gistOf(choice), reason, rule: 'declared-decision', evidence: isLabelled ? text : section };
}

function choiceInProse(passage: string, medium: Medium, labelledReason: string | undefined): Choice | undefined {
  if (!MAY_STATE_A_CHOICE.test(passage)) return undefined;
  const sentences = sentencesOf(passage);
  for (const [index, sentence] of sentences.entries()) {
    const isExplicit = CHOOSES.test(sentence);
    const reasons = isExplicit ? [BECAUSE, IN_ORDER, ASIDE] : medium === 'record' ? [BECAUSE, IN_ORDER] : [BECAUSE];
    const next = sentences[index + 1] ?? '';
    const follows = REASON_SENTENCE.test(next) || REASON_LABEL.test(next) || (isExplicit && ALTERNATIVE.test(sentence));
    const [choice, reason = (follows && next.replace(REASON_LABEL, '')) || labelledReason] = splitAt(sentence, reasons);
    const isImplied = ADOPTS.test(choice) && (ALTERNATIVE.test(choice) || ON_PURPOSE.test(choice));
    if (!reason || sentence.endsWith('?') || UNSETTLED.test(choice) || !(CHOOSES.test(choice) || isImplied)) continue;
    // In a response, a bare "Use this instead of that" is advice.
    if (medium === 'response' && !isExplicit && !/\b(?:i|we|used|kept|switched)\b/i.test(choice)) continue;
    return { choice: gistOf(choice), reason, rule: 'stated-choice', evidence: sentence };
  }
  return undefined;
}

/** A sentence as what comes before and after the first of these marks that it has. */
function splitAt(sentence: string, marks: RegExp[]): [string, string?] {
  for (const mark of marks) {
    const match = mark.exec(sentence);
    if (!match || match.index < 3) continue;
    const reason = sentence.slice(match.index + match[0].length);
    return [sentence.slice(0, match.index), match[0].includes('(') ? reason.replace(')', '') : reason];
  }
  return [sentence];
}

/** In a table of decisions, the last column has the reasons. */
function splitRow(row: string): [string, string?] {
  const cells = row.split(/ ?\| ?/).filter(Boolean);
  return cells.length > 1 ? [cells.slice(0, -1).join(': '), cells.at(-1)] : [row];
}
