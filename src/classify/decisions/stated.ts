import { gistOf } from '../../memory/phrases.ts';
import { sentencesOf } from '../../memory/sentences.ts';
import type { Choice } from './finding.ts';
import { type Passage, passagesOf } from './passages.ts';

/** A `record` is a commit, a pull request or an issue, which says what was done. The others also muse and instruct. */
export type Medium = 'record' | 'document' | 'response';

const MAY_STATE_A_CHOICE =
  /instead|rather than|in favou?r of|chose|decided|decision|\bopted|(?:went|go|going) with|settled on|\bpicked|\bprefer|considered|deliberately|intentionally|on purpose|\bswitch(?:ed)? from/i;

/** Says outright that there was a choice, and so implies an alternative. */
const CHOOSES = [
  /(?:^|\b(?:i|we)(?:'\w+| \w+)? )(?:chose|decided(?! by)|opted|went with|going with|settled on|picked(?! up))/,
  /\b(?:i|we)(?:'ll| will) go with | (?:was|were|is|been) (?:chosen|preferred)|\b(?:i|we) considered .* but /,
];
/** Takes up one means of doing something. "Fails instead of hanging" tells of behaviour, and not of a choice. */
const ADOPTS =
  /(?<=^|[:—–] |^(?:instead of|rather than) [^,]+, |\b(?:i|we|is|are|now|also|have|will|'ve|'ll|'re|'m) )(?:use[sd]?|(?<!is |are )using|switch(?:e[sd])?|keeps?|kept|store[sd]?|prefer|adopt(?:ed)?|pin(?:ned)?|rely|relied|reused?|moved?|put|implement(?:ed)?|buil[dt]|drop(?:ped)?|removed?|replaced?|leave|left) /;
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

const DECISION_LABEL = /^(?:(?:design|key|final) )?(?:decision|chosen(?: option| approach)?)(?: \d+)?: ?/i;
const DECISION_SECTION =
  /^(?:(?:key|design|technical|architectur(?:e|al)) )*decisions?(?: outcome| made| log)?(?: \(.*)?$/i;
/** A heading that is itself the choice. */
const DECISION_HEADING = /^decision \d*: (.{12,})/i;
const REASON_SECTION = /^(?:rationale|reason(?:ing|s)?|why|context|motivation)$/i;

/** The choices that a text states together with a reason. */
export function statedChoices(text: string, medium: Medium): Choice[] {
  if (!MAY_STATE_A_CHOICE.test(text)) return [];
  const passages = passagesOf(text);
  const reasonGiven = passages.find(({ section }) => REASON_SECTION.test(section))?.text;
  return passages.flatMap((passage, index) => {
    const next = passages[index + 1]?.text ?? '';
    const labelledReason = REASON_LABEL.test(next)
      ? next.replace(REASON_LABEL, '') || passages[index + 2]?.text
      : undefined;
    const opensSection = passages[index - 1]?.section !== passage.section;
    const declared = declaredChoice(passage, labelledReason ?? (opensSection ? reasonGiven : undefined));
    return (
      declared ??
      (opensSection ? headedChoice(passage) : undefined) ??
      choiceInProse(passage.text, medium, labelledReason) ??
      []
    );
  });
}

/** Under a label or a heading that calls it a decision, as in a design record. */
function declaredChoice({ text, section }: Passage, reasonNearby: string | undefined): Choice | undefined {
  const isLabelled = DECISION_LABEL.test(text);
  if (!isLabelled && !DECISION_SECTION.test(section)) return undefined;
  if (REASON_LABEL.test(text)) return undefined;
  const [first = '', ...rest] = sentencesOf(text.replace(DECISION_LABEL, ''));
  const parts = text[0] === '|' ? splitRow(text) : splitAt(first, [BECAUSE, IN_ORDER, ASIDE]);
  const [choice, reason = rest.join(' ') || reasonNearby] = parts;
  if (!reason || UNSETTLED.test(choice) || /\?$|:$/.test(text)) return undefined;
  return { choice: gistOf(choice), reason, rule: 'declared-decision', evidence: isLabelled ? text : section };
}

/** "Decision 2: Keep sessions in memory", with the reason as its first paragraph. */
function headedChoice({ text, section }: Passage): Choice | undefined {
  const choice = DECISION_HEADING.exec(section)?.[1];
  const reason = text.replace(REASON_LABEL, '');
  // Other labels, such as "Options:", show that the choice is still to come.
  if (!choice || /^[\w ]{1,24}:/.test(reason) || /\bvs\b|\?$/.test(choice)) return undefined;
  return { choice, reason, rule: 'declared-decision', evidence: section };
}

function choiceInProse(passage: string, medium: Medium, labelledReason: string | undefined): Choice | undefined {
  if (!MAY_STATE_A_CHOICE.test(passage)) return undefined;
  const sentences = sentencesOf(passage);
  for (const [index, sentence] of sentences.entries()) {
    if (!MAY_STATE_A_CHOICE.test(sentence) || sentence.endsWith('?')) continue;
    const isExplicit = chooses(sentence);
    const reasons = isExplicit ? [BECAUSE, IN_ORDER, ASIDE] : medium === 'record' ? [BECAUSE, IN_ORDER] : [BECAUSE];
    const next = sentences[index + 1] ?? '';
    const follows = REASON_SENTENCE.test(next) || REASON_LABEL.test(next) || (isExplicit && ALTERNATIVE.test(sentence));
    const [choice, reason = (follows && next.replace(REASON_LABEL, '')) || labelledReason] = splitAt(sentence, reasons);
    if (reason && (chooses(choice) || adopts(choice, medium)) && !UNSETTLED.test(choice)) {
      return { choice: gistOf(choice), reason, rule: 'stated-choice', evidence: sentence };
    }
  }
  return undefined;
}

function chooses(clause: string): boolean {
  return CHOOSES.some((pattern) => pattern.test(clause.toLowerCase()));
}

/** In a response, a bare "Use this instead of that" is advice. */
function adopts(clause: string, medium: Medium): boolean {
  if (medium === 'response' && !/\b(?:i|we|used|kept|switched)\b/i.test(clause)) return false;
  return (ALTERNATIVE.test(clause) || ON_PURPOSE.test(clause)) && ADOPTS.test(clause.toLowerCase());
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

/** In a table of decisions, the first column has the choice, after any number. */
function splitRow(row: string): [string, string?] {
  const cells = row.split(/ ?\| ?/).filter((cell) => !/^\d*$/.test(cell));
  return [cells[0] ?? '', cells.slice(1).join('; ')];
}
