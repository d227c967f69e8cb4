import { type Change, EDIT_PURPOSES, type Fix, type ObservationContent, type Run } from '../../memory/records.ts';
import type { Step } from '../../memory/steps.ts';

type Failed = { run: Run; content: ObservationContent };

export function attemptsOf(_failed: Failed, between: Step[]): Change[] {
  return between
    .slice(-5)
    .flatMap(({ subject, findings }) =>
      findings
        .filter(({ content }) => EDIT_PURPOSES.includes(content.type))
        .map(({ content }) => ({
          tool_use_id: subject,
          title: content.title,
          files: content.files,
          diff: content.detail,
        })),
    );
}

export function fixOf(failed: Failed, between: Step[], _passed: Step): { fix: Fix | null; attempts: Change[] } {
  const changes = attemptsOf(failed, between);
  const summary = changes.map(({ title }) => title).join('; ');
  return { fix: changes.length > 0 ? { summary, changes } : null, attempts: [] };
}
