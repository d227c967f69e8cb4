import type { Mention, PlanItem, PlanStatus, SessionRecord, SessionSummary } from '../../memory/records.ts';
import { counted } from '../../memory/text.ts';
import { titleOf } from '../../recall/describe.ts';
import type { TimelineItem } from '../../store/browse.ts';
import type { Searchable } from '../../store/search-text.ts';
import { type Cell, table } from '../terminal/table.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { localTime } from '../terminal/time.ts';
import { section } from './excerpt.ts';
import { label } from './label.ts';

const PLAN_MARKS: Record<PlanStatus, [string, Style]> = {
  completed: ['✓ ', 'green'],
  in_progress: ['◐ ', 'yellow'],
  pending: ['○ ', 'dim'],
};

export function sessionBody(
  terminal: Terminal,
  session: SessionRecord & SessionSummary,
  timeline: TimelineItem[],
  everything: boolean,
): string[] {
  const { plan, files_changed, checks, decisions, open_failures } = session;
  const mentions = (all: Mention[]): string[] =>
    table(
      terminal,
      [{ style: 'yellow' }, { shrinks: true }],
      all.map(({ id, title }) => [id, title]),
    );
  const shown = everything ? timeline : timeline.filter(({ record }) => !isMinor(record as Searchable));
  const hidden = timeline.length - shown.length;
  const note = `\`--full\` adds ${counted(hidden, 'read, slip or passing remark', 'reads, slips and passing remarks')}.`;
  return [
    ...section(terminal, 'Plan', planLines(terminal, plan)),
    ...section(
      terminal,
      'Files changed',
      files_changed.map((file) => terminal.path(file)),
    ),
    ...section(
      terminal,
      'Checks',
      checks.passed + checks.failed > 0 ? [`${checks.passed} passed, ${checks.failed} failed`] : [],
    ),
    ...section(terminal, 'Decisions', mentions(decisions)),
    ...section(terminal, 'Open failures', mentions(open_failures)),
    ...section(terminal, 'Timeline', timelineLines(terminal, shown)),
    ...(hidden > 0 ? ['', ...terminal.prose(note, 'dim')] : []),
  ];
}

export function planLines(terminal: Terminal, plan: PlanItem[]): string[] {
  return plan.flatMap(({ item, status }) => {
    const [mark, style] = PLAN_MARKS[status];
    return terminal.paragraph(item, terminal.paint(style, mark));
  });
}

function isMinor(record: Searchable): boolean {
  if (record.kind === 'response') return record.verdict === 'skip' && record.origin !== 'final';
  return record.kind === 'observation' && (record.type === 'discovery' || record.slip === true);
}

function timelineLines(terminal: Terminal, timeline: TimelineItem[]): string[] {
  const times = timeline.map(({ at }) => localTime(at));
  const isOneDay = times[0]?.slice(0, 10) === times.at(-1)?.slice(0, 10);
  const rows = timeline.map((item, index): Cell[] => {
    const record = item.record as Searchable;
    const title: Cell = { text: titleOf(record), style: record.kind === 'prompt' ? 'bold' : undefined };
    return [times[index]?.slice(isOneDay ? 11 : 5) ?? '', record.id, label(record), title];
  });
  return table(
    terminal,
    [{ style: 'dim', optional: 2 }, { style: 'yellow' }, { optional: 1 }, { shrinks: true }],
    rows,
  );
}
