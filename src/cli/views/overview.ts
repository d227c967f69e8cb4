import { version } from '../../../package.json';
import { type HostName, lastActive, type PlanItem } from '../../memory/records.ts';
import { titleOf } from '../../recall/describe.ts';
import { HOSTS } from '../../setup/definitions.ts';
import type { ProjectListing } from '../../store/projects.ts';
import type { Searchable } from '../../store/search-text.ts';
import { inertLine } from '../terminal/inert.ts';
import { table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { shortAge } from '../terminal/time.ts';
import { section } from './excerpt.ts';
import { type CountedProject, projectTable } from './projects.ts';
import { planLines } from './session.ts';
import { countsInWords } from './tally.ts';

export interface Capture {
  installed: HostName[];
  paused: boolean;
  last_event_at: string | null;
}

export interface Contents {
  /** Null for all projects. */
  project: ProjectListing | null;
  counts: Record<string, number>;
  answers: Searchable[];
  decisions: Searchable[];
  open_failures: Searchable[];
  /** What the newest session left undone. */
  unfinished: PlanItem[];
  /** The most recently active, where there is no one project to show. */
  projects: CountedProject[];
}

const FIRST_STEPS: [string, string][] = [
  ['jotkeep demo', 'See it work, in a scratch home'],
  ['jotkeep install', 'Capture your sessions from now on'],
  ['jotkeep import', 'Read the sessions that you have had already'],
];
const NEXT_STEPS: [string, string][] = [
  ['jotkeep search WORDS', 'Find an answer, a decision or a fix'],
  ['jotkeep show ID', 'Read a record'],
  ['jotkeep ui', 'Browse it all in a browser'],
];

export function overviewLines(terminal: Terminal, capture: Capture, contents: Contents): string[] {
  const { answers, decisions, open_failures, unfinished, projects } = contents;
  const counts = countsInWords({
    ...contents.counts,
    forgotten: 0,
    prompt: 0,
    ask: 0,
    skip: 0,
    discovery: 0,
    vr_check: 0,
  });
  const records = (all: Searchable[]): string[] =>
    table(
      terminal,
      [{ style: 'yellow' }, { style: 'dim', align: 'right', optional: 1 }, { shrinks: true }],
      all.map((record) => [record.id, shortAge(lastActive(record)), titleOf(record)]),
    );
  const isEmpty = counts.length === 0 && projects.length === 0;
  const steps = isEmpty
    ? FIRST_STEPS.filter(([line]) => capture.installed.length === 0 || !line.endsWith('install'))
    : NEXT_STEPS;
  return [
    `${terminal.paint('bold', 'jotkeep')} ${terminal.paint('dim', version)}`,
    ...terminal.prose(
      isEmpty && capture.installed.length === 0 && !capture.paused
        ? 'A local memory for Claude Code, Codex and Gemini CLI. It keeps good answers, links failures to their fixes, and hands them back when they matter.'
        : captureInWords(capture),
    ),
    ...(isEmpty
      ? ['', 'Nothing is stored yet.']
      : section(
          terminal,
          inertLine(contents.project?.name ?? 'All projects'),
          terminal.prose(
            counts.join(', ') || 'Nothing is stored for this folder. `--project NAME` and `--all` reach the others.',
          ),
        )),
    ...section(terminal, 'Saved answers', records(answers)),
    ...section(terminal, 'Decisions and notes', records(decisions)),
    ...section(terminal, 'Open failures', records(open_failures)),
    ...section(terminal, 'Left undone in the last session', planLines(terminal, unfinished.slice(0, 5))),
    ...section(terminal, 'Recent projects', projects.length > 0 ? projectTable(terminal, projects) : []),
    ...section(
      terminal,
      isEmpty ? 'Start here' : 'Next',
      stepLines(terminal, [...steps, ['jotkeep --help', 'Every command']]),
    ),
  ];
}

function stepLines(terminal: Terminal, steps: [command: string, meaning: string][]): string[] {
  return table(terminal, [{ style: 'cyan' }, { shrinks: true, optional: 1 }], steps);
}

/** The plugin captures without `install`, so a hook that ran is the better witness. */
function captureInWords({ installed, paused, last_event_at }: Capture): string {
  const last = last_event_at && `The last event came ${shortAge(last_event_at)}.`;
  if (paused) return 'Capture is paused. `jotkeep resume` turns it on again.';
  const hosts = installed.map((host) => HOSTS[host].title).join(', ');
  if (hosts) return `Installed for ${hosts}. ${last ?? 'No session has run since.'}`;
  return last
    ? `${last} \`jotkeep doctor\` checks the hooks.`
    : 'Not installed: `jotkeep install` captures new sessions.';
}
