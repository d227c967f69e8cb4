import { sessionRecordId } from '../../memory/ids.ts';
import type { Change, ObservationRecord, Occurrence } from '../../memory/records.ts';
import { timeOf } from '../../memory/steps.ts';
import { counted } from '../../memory/text.ts';
import { inertLine } from '../terminal/inert.ts';
import { table } from '../terminal/table.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { localTime, shortAge } from '../terminal/time.ts';
import { fit, widthOf } from '../terminal/width.ts';
import { commandLines, diffLines, indented, plainLines, section } from './excerpt.ts';

const OCCURRENCES_SHOWN = 10;
const NO_FIX = 'None is on record, but it passed later.';

/** A failure in a list: its status and count, its error, and its fix. */
export function failureCard(terminal: Terminal, failure: ObservationRecord, projectName: string = ''): string[] {
  const { id, title, command, recurrence, status = 'open', fix, attempts = [], last_seen_at, created_at } = failure;
  const line = (lead: string, style: Style, text: string): string =>
    `  ${terminal.paint(style, lead)}${fit(inertLine(text), terminal.width - widthOf(lead) - 2)}`;
  const facts = [
    counted(recurrence, 'time'),
    shortAge(last_seen_at ?? created_at),
    projectName,
    failure.slip && 'a slip',
  ];
  const state = terminal.paint(status === 'open' ? 'red' : 'green', status === 'open' ? '✗ open' : '✓ resolved');
  const head = `${terminal.paint('yellow', id)}  ${state}  `;
  const tried = attempts.length > 0 && `${counted(attempts.length, 'change')} that did not help`;
  return [
    head + terminal.paint('dim', fit(inertLine(facts.filter(Boolean).join(' · ')), terminal.width - widthOf(head))),
    ...terminal.paragraph(inertLine(title), '  ', 'bold'),
    ...(command && !title.includes(command) ? [line('Ran:   ', 'dim', command)] : []),
    ...(tried ? [line('Tried: ', 'dim', tried)] : []),
    ...(fix ? [line(status === 'open' ? 'Fixed before: ' : 'Fix:   ', 'green', fix.summary)] : []),
    ...(!fix && status === 'resolved' && !failure.slip ? [line('Fix:   ', 'dim', NO_FIX)] : []),
  ];
}

export function failureBody(terminal: Terminal, failure: ObservationRecord & { occurrences?: Occurrence[] }): string[] {
  const { command, detail, fix, status, attempts = [], occurrences = [] } = failure;
  const changes = (all: Change[]): string[] => all.flatMap((change) => changeLines(terminal, change));
  const instead = fix?.command && !fix.changes.some((change) => change.command === fix.command) ? fix.command : '';
  const saidBelow = fix?.changes.length === 1 && fix.changes[0]?.title === fix.summary;
  const fixLines = fix
    ? [
        ...(saidBelow ? [] : terminal.paragraph(fix.summary)),
        ...changes(fix.changes),
        ...commandLines(terminal, instead),
      ]
    : [terminal.paint('dim', status === 'open' ? 'None is known yet.' : NO_FIX)];
  return [
    ...section(terminal, 'Error', [...commandLines(terminal, command ?? ''), ...plainLines(detail)]),
    ...section(terminal, fix && status === 'open' ? 'What fixed it before' : 'Fix', failure.slip ? [] : fixLines),
    ...section(terminal, 'What did not help', changes(attempts)),
    ...section(terminal, `Seen ${counted(failure.recurrence, 'time')}`, occurrenceLines(terminal, occurrences)),
  ];
}

function changeLines(terminal: Terminal, { title, diff, command }: Change): string[] {
  if (!diff && command) return commandLines(terminal, command);
  return [...terminal.paragraph(title, terminal.paint('dim', '• ')), ...indented(diffLines(terminal, diff ?? ''))];
}

function occurrenceLines(terminal: Terminal, occurrences: Occurrence[]): string[] {
  const rows = occurrences
    .slice(-OCCURRENCES_SHOWN)
    .map(({ moment, session_id, resolved, branch }) => [
      localTime(timeOf(moment)),
      resolved ? { text: 'then resolved', style: 'green' as const } : '',
      `session ${sessionRecordId(session_id)}`,
      branch ?? '',
    ]);
  const earlier = occurrences.length - rows.length;
  return [
    ...(earlier > 0 ? [terminal.paint('dim', `… and ${earlier} before these`)] : []),
    ...table(terminal, [{}, {}, { style: 'dim', optional: 1 }, { style: 'dim', shrinks: true, optional: 2 }], rows),
  ];
}
