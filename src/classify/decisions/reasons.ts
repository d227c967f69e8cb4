/** How a sentence gives its reason. */

export const BECAUSE: RegExp =
  /[,;]? (?:[—–-] )?\(?(?:because(?! of\b)|since(?! \d| then\b)|given that|as (?=(?:it|they|this|that|we|there)\b)) ?/i;
export const IN_ORDER: RegExp =
  /[,;]? (?:[—–-] )?\(?(?=because of|due to|so that|so (?:the|it|we|they|an?|no)\b|in order to|to (?:avoid|prevent|keep|reduce|ensure|allow|preserve|match|stay)|avoiding|which (?:avoids|keeps|lets|means|is)|for (?:better|simplicity|consistency|performance|speed|safety|compatibility|portability|robustness|its)\b)/i;
/** Only a statement that is known to be a choice can be trusted to have its reason after a dash or a colon. */
export const ANY_REASON: RegExp[] = [BECAUSE, IN_ORDER, / [—–-] /, /[:;] /];
export const REASON_LABEL: RegExp = /^(?:reason(?:ing|s)?|rationale|why|justification|motivation): ?/i;

/** Proposed, asked, denied or reported as a fault: not chosen. */
export const UNSETTLED: RegExp =
  /\?$|\b(?:could|would|should|might|may|maybe|consider|if|unless|whether|you|your|let me|recommend\w*|suggest\w*|option \w:|not yet|haven't|incorrectly|wrongly|mistakenly|accidentally|tbd)\b|'d\b/i;

/** A sentence as what comes before and after the first of these marks that it has. */
export function splitAt(sentence: string, marks: RegExp[]): [string, string?] {
  for (const mark of marks) {
    const match = mark.exec(sentence);
    if (!match || match.index < 3) continue;
    const reason = sentence.slice(match.index + match[0].length);
    return [sentence.slice(0, match.index), match[0].includes('(') ? reason.replace(')', '') : reason];
  }
  return [sentence];
}
