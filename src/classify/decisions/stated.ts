import { headedChoice, labelledChoice, rejectedChoice } from './declared.ts';
import type { Choice } from './finding.ts';
import { choiceInProse, MAY_STATE_A_CHOICE, type Medium } from './in-prose.ts';
import { type Passage, passagesOf } from './passages.ts';
import { REASON_LABEL } from './reasons.ts';

const REASON_SECTION =
  /^(?:rationale|reason(?:ing|s)?|why|context(?: and problem statement)?|motivation|problem|background)$/i;

/** The choices that a text states together with a reason: at most one to a passage. */
export function statedChoices(text: string, medium: Medium): Choice[] {
  if (!MAY_STATE_A_CHOICE.test(text)) return [];
  const passages = passagesOf(text);
  const background = (
    passages.find(({ section }) => REASON_SECTION.test(section)) ??
    passages.find(({ section }) => section === 'Consequences')
  )?.text;
  return passages.flatMap((passage, index) => {
    const reason = labelledReason(passages, index + 1);
    const opensSection = passages[index - 1]?.section !== passage.section;
    const sequel = passages[index + 1]?.section === passage.section ? passages[index + 1]?.text : undefined;
    return (
      labelledChoice(passage, reason ?? (opensSection ? background : undefined)) ??
      (opensSection ? headedChoice(passage) : undefined) ??
      rejectedChoice(passage) ??
      choiceInProse(passage.text, medium, reason, sequel) ??
      []
    );
  });
}

/** A label that stands alone is followed by a list of reasons, of which the first will do. */
function labelledReason(passages: Passage[], index: number): string | undefined {
  const text = passages[index]?.text ?? '';
  return REASON_LABEL.test(text) ? text.replace(REASON_LABEL, '') || passages[index + 1]?.text : undefined;
}
