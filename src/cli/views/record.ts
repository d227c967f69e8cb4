/** One record, whole. */

import { existsSync } from 'node:fs';
import { sessionRecordId } from '../../memory/ids.ts';
import type { ObservationRecord, Origin, ResponseRecord } from '../../memory/records.ts';
import { oneLine } from '../../memory/text.ts';
import { titleOf } from '../../recall/describe.ts';
import type { Searchable } from '../../store/search-text.ts';
import { inertLine } from '../terminal/inert.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { localTime, shortAge } from '../terminal/time.ts';
import { section } from './excerpt.ts';
import { label } from './label.ts';
import { markdownLines } from './markdown.ts';
import { signalLines } from './signals.ts';

type Field = [name: string, value: string | null | undefined | false];

const ORIGINS: Record<Origin, string | null> = {
  final: null,
  mid_turn: 'said during a turn',
  plan: 'a plan',
  subagent: "a subagent's report",
};
const NAME_WIDTH = 9;
const PROMPT_LENGTH = 300;

export function recordHead(terminal: Terminal, record: Searchable, projectName: string, warnings: string[]): string[] {
  const { text, style } = label(record);
  const place = [projectName, 'branch' in record && record.branch, 'commit' in record && record.commit?.slice(0, 7)];
  const fields: Field[] = [
    ['When', `${localTime(record.created_at)} (${shortAge(record.created_at)})`],
    ['Where', place.filter(Boolean).join(' · ')],
    ['Session', sessionOf(record)],
    ['Author', record.author],
    ...ownFields(terminal, record),
  ];
  return [
    `${terminal.paint('yellow', record.id)}  ${terminal.paint(style, text)}`,
    ...('text' in record && record.kind !== 'response' ? [] : terminal.paragraph(headingOf(record), '', 'bold')),
    '',
    ...fields.flatMap(([name, value]) =>
      value ? terminal.paragraph(inertLine(value), terminal.paint('dim', name.padEnd(NAME_WIDTH))) : [],
    ),
    ...warnings.flatMap((warning) => terminal.paragraph(warning, terminal.paint('yellow', 'Stale'.padEnd(NAME_WIDTH)))),
  ];
}

function headingOf(record: Searchable): string {
  return inertLine((record.kind === 'session' && record.goal) || titleOf(record));
}

function sessionOf(record: Searchable): string | null {
  if (record.kind === 'note') return null;
  // What came through sync usually comes without its session, whose id would then lead nowhere.
  if (record.author !== undefined && record.kind !== 'session') return record.host;
  return `${record.kind === 'session' ? record.session_id : sessionRecordId(record.session_id)} · ${record.host}`;
}

function ownFields(terminal: Terminal, record: Searchable): Field[] {
  switch (record.kind) {
    case 'response': {
      const { score, origin, file, saved_by_user_at, prompt } = record;
      return [
        ['Score', [String(score), ORIGINS[origin], saved_by_user_at && 'saved by hand'].filter(Boolean).join(' · ')],
        ['File', file && `${terminal.path(file)}${existsSync(file) ? '' : ' (no longer there)'}`],
        ['Asked', prompt && oneLine(prompt, PROMPT_LENGTH)],
      ];
    }
    case 'observation':
      return [
        [record.files.length === 1 ? 'File' : 'Files', record.files.join(', ')],
        ['Found in', record.response_id],
      ];
    case 'session':
      return [
        ['Folder', terminal.path(record.folder)],
        ['Until', localTime(record.updated_at)],
      ];
    default:
      return [['Replaces', record.kind === 'note' && record.supersedes]];
  }
}

export function textBody(terminal: Terminal, text: string, isMarkdown: boolean): string[] {
  const rule = terminal.width === Infinity ? [] : [terminal.paint('dim', '─'.repeat(terminal.proseWidth))];
  return rule.concat('', isMarkdown ? markdownLines(terminal, text) : terminal.paragraph(text.trimEnd()));
}

/** Why the rules judged a record as they did. */
export function reasonsBody(terminal: Terminal, record: ResponseRecord | ObservationRecord): string[] {
  if (record.kind === 'response') return section(terminal, 'Signals', signalLines(terminal, record.signals));
  return section(terminal, 'Rule', terminal.paragraph(`${record.rule}: ${record.evidence}`));
}
