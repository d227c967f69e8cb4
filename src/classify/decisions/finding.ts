import { asTitle } from '../../memory/phrases.ts';
import type { Finding } from '../../memory/steps.ts';
import { clip, oneLine } from '../../memory/text.ts';
import { EXCERPT_LENGTH } from '../bounds.ts';

export interface Choice {
  choice: string;
  reason?: string;
  rule: string;
  evidence: string;
  /** Where the choice alone would not say what it is about. */
  title?: string;
  /** More to keep, such as the options that were passed over. */
  more?: string;
  path?: string;
}

/** A design document may list dozens, and the first few lead a reader to it. */
const MAX_DECISIONS = 4;

/** Keys are positions, so that an id does not change with the wording or with what is redacted from it. */
export function decisionFindings(choices: Choice[]): Finding[] {
  const distinct = new Map(choices.map((choice) => [choice.title ?? choice.choice, choice]));
  return [...distinct.values()].slice(0, MAX_DECISIONS).map(({ rule, evidence, more, path, ...said }, index) => {
    const choice = oneLine(said.choice, 300);
    const reason = oneLine(said.reason ?? '', 500);
    const content = {
      title: asTitle(oneLine(said.title ?? choice, 300), said.title ? 160 : 100),
      detail: clip(
        [`Choice: ${choice}`, reason && `Reason: ${reason}`, more].filter(Boolean).join('\n'),
        EXCERPT_LENGTH,
      ),
      files: path ? [path] : [],
      rule,
      evidence: oneLine(evidence, 200),
      choice,
      ...(reason && { reason }),
    };
    return { scope: 'call', key: `decision-${index}`, content: { type: 'decision', ...content } };
  });
}
