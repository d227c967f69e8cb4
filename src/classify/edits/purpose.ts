import type { ObservationContent } from '../../memory/records.ts';
import type { Finding, Step } from '../../memory/steps.ts';

export function editPurpose(
  finding: Finding,
  context: { before: Step[]; prompt: string | null },
): Pick<ObservationContent, 'type' | 'rule' | 'evidence' | 'title'> {
  const { type, rule, evidence, title } = finding.content;
  const said = context.before.at(-1)?.said ?? '';
  if (type === 'file_change' && /\bfix/i.test(said))
    return { type: 'bugfix', rule: 'edit.said', evidence: said, title };
  return { type, rule, evidence, title };
}
