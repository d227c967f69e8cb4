/** Choices stated in running text. Most sentences with "instead of" describe behaviour or give advice, and are none. */

import { gistOf } from '../../memory/phrases.ts';
import { sentencesOf } from '../../memory/sentences.ts';
import type { Choice } from './finding.ts';
import { ANY_REASON, BECAUSE, IN_ORDER, REASON_LABEL, splitAt, UNSETTLED } from './reasons.ts';

/** A `record` is a commit, a pull request or an issue, which says what was done. The others also muse and instruct. */
export type Medium = 'record' | 'document' | 'response';

/** A cheap test that spares most texts all the others. */
export const MAY_STATE_A_CHOICE: RegExp =
  /instead|rather than|in favou?r of|chose|decided|decision|\bopted|(?:went|go|going) with|settled on|\bpicked|\bprefer|considered|rejected|deliberately|intentionally|on purpose|\bswitch(?:ed)? from/i;

/** Says outright that there was a choice, and so implies an alternative. */
const CHOOSES = [
  /(?:^|\b(?:i|we)(?:'\w+| \w+)? )(?:chose|decided(?! by)|opted|went with|going with|settled on|picked(?! up))/,
  /\b(?:i|we)(?:'ll| will) go with | (?:was|were|is|been) (?:chosen|preferred)|chosen over |\b(?:i|we) considered .* but /,
];
/** Takes up one means of doing something. "Fails instead of hanging" tells of behaviour, and not of a choice. */
const ADOPTS =
  /(?<=^|[:—–] |^(?:instead of|rather than) [^,]+, |\b(?:i|we|is|are|now|also|have|will|'ve|'ll|'re|'m) )(?:use[sd]?|(?<!is |are )using|switch(?:e[sd])?|keeps?|kept|store[sd]?|prefer|adopt(?:ed)?|pin(?:ned)?|rely|relied|reused?|moved?|put|implement(?:ed)?|buil[dt]|drop(?:ped)?|removed?|replaced?|leave|left) /;
const ALTERNATIVE =
  /\b(?:instead of|rather than|in favou?r of)\b|\b(?:prefer|chose|picked|went with)\w* (?:.+ )?over\b|\bswitch(?:ed)? from .+ to\b/i;
const ON_PURPOSE = /\b(?:deliberately|intentionally|on purpose)\b/i;
/** After an outright choice, a remark on the thing chosen is its reason. */
const EXPLAINS = /^(?:It|They) (?:is|are|has|have|gives?|needs?|supports?) /;
const REASON_SENTENCE = /^(?:this|that|it) (?:avoids|keeps|lets|way|prevents|allows|means|is because)\b|^the reason\b/i;

/** `labelledReason` is a "Reason:" that follows the passage, and `sequel` whatever follows it in its section. */
export function choiceInProse(
  passage: string,
  medium: Medium,
  labelledReason?: string,
  sequel: string = '',
): Choice | undefined {
  if (!MAY_STATE_A_CHOICE.test(passage)) return undefined;
  const sentences = sentencesOf(passage);
  for (const [index, sentence] of sentences.entries()) {
    if (!MAY_STATE_A_CHOICE.test(sentence) || sentence.endsWith('?')) continue;
    const next =
      sentences[index + 1] ?? (chooses(sentence) && EXPLAINS.test(sequel) ? sentencesOf(sequel)[0] : undefined);
    const [choice, reason = reasonAfter(sentence, next) ?? labelledReason] = split(sentence, medium);
    if (reason && (chooses(choice) || adopts(choice, medium)) && !UNSETTLED.test(choice)) {
      return { choice: gistOf(choice), reason, rule: 'stated-choice', evidence: sentence };
    }
  }
  return undefined;
}

function split(sentence: string, medium: Medium): [choice: string, reason?: string] {
  // "Runs overlap, so we use a queue instead of cron" has its reason first.
  const [cause, effect] = splitAt(sentence, [/, so (?!that)/]);
  if (effect && !MAY_STATE_A_CHOICE.test(cause) && !UNSETTLED.test(cause)) return [effect, cause];
  if (chooses(sentence)) return splitAt(sentence, ANY_REASON);
  return splitAt(sentence, medium === 'record' ? [BECAUSE, IN_ORDER] : [BECAUSE]);
}

function reasonAfter(sentence: string, next: string | undefined): string | undefined {
  if (!next) return undefined;
  const explains =
    REASON_SENTENCE.test(next) ||
    REASON_LABEL.test(next) ||
    (chooses(sentence) && (ALTERNATIVE.test(sentence) || EXPLAINS.test(next)));
  return explains ? next.replace(REASON_LABEL, '') : undefined;
}

function chooses(clause: string): boolean {
  return CHOOSES.some((pattern) => pattern.test(clause.toLowerCase()));
}

/** In a response, a bare "Use this instead of that" is advice. */
function adopts(clause: string, medium: Medium): boolean {
  if (medium === 'response' && !/\b(?:i|we|used|kept|switched)\b/i.test(clause)) return false;
  return (ALTERNATIVE.test(clause) || ON_PURPOSE.test(clause)) && ADOPTS.test(clause.toLowerCase());
}
