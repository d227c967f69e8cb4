/** Choices under a label or a heading that calls them decisions, as in a design record. */

import { gistOf } from '../../memory/phrases.ts';
import { sentencesOf } from '../../memory/sentences.ts';
import type { Choice } from './finding.ts';
import type { Passage } from './passages.ts';
import { ANY_REASON, REASON_LABEL, splitAt, UNSETTLED } from './reasons.ts';

const DECISION_LABEL = /^(?:(?:design|key|final) )?(?:decision|chosen(?: option| approach)?)(?: \d+)?: ?/i;
const DECISION_SECTION =
  /^(?:(?:key|design|technical|architectur(?:e|al)) )*decisions?(?: outcome| made| log)?(?: \(.*)?$/i;
/** A heading that is itself the choice. */
const DECISION_HEADING = /^decision \d*: (.{12,})|^why (.+ (?:instead of|rather than) [^?]+)/i;
const REJECTION = /^(?:Alternatives considered: )?(.{3,200}?)[.:]? Rejected(?::| [—–-]| because|(?= due to)) (.+)/;
const RULE = 'declared-decision';

export function labelledChoice({ text, section }: Passage, reasonNearby: string | undefined): Choice | undefined {
  const isLabelled = DECISION_LABEL.test(text);
  if (!(isLabelled || DECISION_SECTION.test(section)) || REASON_LABEL.test(text)) return undefined;
  const [first = '', ...rest] = sentencesOf(text.replace(DECISION_LABEL, ''));
  const [choice, reason = rest.join(' ') || reasonNearby] =
    text[0] === '|' ? splitRow(text) : splitAt(first, ANY_REASON);
  if (!reason || UNSETTLED.test(choice) || /[?:]$/.test(text)) return undefined;
  return { choice: gistOf(choice), reason, rule: RULE, evidence: isLabelled ? text : section };
}

/** "Decision 2: Keep sessions in memory" or "Why a queue instead of cron", with the reason as its first paragraph. */
export function headedChoice({ text, section }: Passage): Choice | undefined {
  const choice = DECISION_HEADING.exec(section)?.slice(1).find(Boolean);
  const reason = text.replace(REASON_LABEL, '');
  // Other labels, such as "Options:", show that the choice is still to come.
  if (!choice || /^[\w ]{1,24}:/.test(reason) || /\bvs\b|\?$/.test(choice)) return undefined;
  // "Why does it hang instead of failing?" asks for a cause.
  if (/^(?:does|do|did|is|are|was|it|this|the) /i.test(choice) && /^why/i.test(section)) return undefined;
  return { choice, reason, rule: RULE, evidence: section };
}

/** "A lock table. Rejected: it blocks readers." */
export function rejectedChoice({ text }: Passage): Choice | undefined {
  const [, option, reason] = (text.includes(' Rejected') && REJECTION.exec(text)) || [];
  return option ? { choice: `Rejected: ${option}`, reason, rule: 'rejected-option', evidence: text } : undefined;
}

/** In a table of decisions, the first column has the choice, after any number. */
function splitRow(row: string): [string, string?] {
  const cells = row.split(/ ?\| ?/).filter((cell) => !/^\d*$/.test(cell));
  return [cells[0] ?? '', cells.slice(1).join('; ')];
}
