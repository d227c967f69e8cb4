import type { SessionRecord, SessionSummary } from '../../memory/records.ts';
import { parseSince } from '../../recall/dates.ts';
import { listRecords, wholeRecord } from '../../store/browse.ts';
import type { CommandDefinition } from '../definition.ts';
import { limitOption, scopeOptions, sinceOption } from '../options.ts';
import { type Cell, type Column, table } from '../terminal/table.ts';
import { shortAge } from '../terminal/time.ts';
import { type ListingOptions, runListing } from '../views/listing.ts';

type Session = SessionRecord & SessionSummary;

const COLUMNS: Column[] = [
  { heading: 'Session', style: 'yellow' },
  { heading: 'Began', style: 'dim', align: 'right', optional: 1 },
  { heading: 'Project', style: 'dim', most: 20, optional: 2 },
  { heading: 'Branch', style: 'dim', most: 20, optional: 6 },
  { heading: 'Files', align: 'right', optional: 4 },
  { heading: 'Plan', align: 'right', optional: 5 },
  { heading: 'Failing', style: 'red', align: 'right', optional: 3 },
  { heading: 'Goal', shrinks: true },
];

export const command: CommandDefinition<ListingOptions & { since?: string }> = {
  summary: 'List sessions, newest first',
  details:
    'Each has the number of files that it changed, how much of its plan is done, and how many of its failures are ' +
    'still open. `jotkeep show ID` has its timeline.',
  options: [sinceOption(), limitOption(20), ...scopeOptions()],
  examples: { 'jotkeep sessions --all --since "last week"': 'Recent work in every project' },
  run(invocation): Promise<void> {
    const { options, out } = invocation;
    const since = options.since === undefined ? undefined : parseSince(options.since, new Date());
    return runListing(invocation, {
      noun: since ? 'such sessions' : 'sessions',
      find: ({ store }, project, limit) =>
        listRecords(store, { project, kinds: ['session'], since, limit }).map(
          (one) => wholeRecord(store, one) as Session,
        ),
      show: (sessions, nameOf) =>
        table(
          out,
          COLUMNS,
          sessions.map((session) => rowOf(session, nameOf(session.project))),
        ),
    });
  },
};

function rowOf({ id, created_at, branch, files_changed, plan, open_failures, goal }: Session, project: string): Cell[] {
  const done = plan.filter(({ status }) => status === 'completed').length;
  return [
    id,
    shortAge(created_at),
    project,
    branch ?? '',
    String(files_changed.length || ''),
    plan.length > 0 ? { text: `${done}/${plan.length}`, style: done < plan.length ? 'yellow' : 'green' } : '',
    String(open_failures.length || ''),
    goal ?? { text: 'no prompt', style: 'dim' },
  ];
}
