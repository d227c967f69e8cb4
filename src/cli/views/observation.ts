import { EDIT_PURPOSES, type ObservationRecord } from '../../memory/records.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { commandLines, diffLines, plainLines, section } from './excerpt.ts';

/** Any observation but a failure. */
export function observationBody(terminal: Terminal, observation: ObservationRecord): string[] {
  const { type, detail, command = '', check, passed } = observation;
  if (type === 'decision') return decisionBody(terminal, observation);
  const excerpt = detail === command ? '' : detail;
  const result = check && [
    `${check.runner} ${passed ? 'passed' : 'failed'}`,
    check.passed_count !== undefined && `${check.passed_count} passing`,
    check.failed_count !== undefined && `${check.failed_count} failing`,
  ];
  return [
    ...section(terminal, 'Command', commandLines(terminal, command)),
    ...section(terminal, 'Result', plainLines(result?.filter(Boolean).join(' · ') ?? '')),
    ...section(terminal, 'Failing tests', plainLines(check?.failing_tests.join('\n') ?? '')),
    ...(EDIT_PURPOSES.includes(type)
      ? section(terminal, 'Change', diffLines(terminal, excerpt))
      : section(terminal, 'Excerpt', plainLines(excerpt))),
  ];
}

function decisionBody(terminal: Terminal, { choice = '', reason = '', detail }: ObservationRecord): string[] {
  const repeats = [choice, reason, `Choice: ${choice}`, `Reason: ${reason}`];
  const context = detail.split('\n').filter((line) => line === '' || !repeats.includes(line));
  return Object.entries({ Choice: choice, Reason: reason, Context: context.join('\n').trim() }).flatMap(
    ([heading, text]) => section(terminal, heading, text ? terminal.paragraph(text) : []),
  );
}
