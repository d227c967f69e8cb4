import { countRecords } from '../../store/browse.ts';
import { listProjects, type ProjectListing } from '../../store/projects.ts';
import type { Store } from '../../store/store.ts';
import { type Column, table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { shortAge } from '../terminal/time.ts';

export type CountedProject = ProjectListing & { counts: Record<string, number> };

const COLUMNS: Column[] = [
  { heading: 'Project', style: 'bold', shrinks: true, most: 22 },
  { heading: 'Active', style: 'dim', align: 'right' },
  { heading: 'Sessions', align: 'right', optional: 1 },
  { heading: 'Answers', align: 'right', optional: 3 },
  { heading: 'Failures', align: 'right', optional: 4 },
  { heading: 'Folder', style: 'dim', shrinks: true, keepsEnd: true, optional: 2 },
];

export function countedProjects(store: Store, limit: number = Infinity): CountedProject[] {
  return listProjects(store)
    .slice(0, limit)
    .map((project) => ({ ...project, counts: countRecords(store, project.id) }));
}

export function projectTable(terminal: Terminal, projects: CountedProject[]): string[] {
  const rows = projects.map(({ name, active_at, counts, folder }) => [
    name,
    active_at ? shortAge(active_at) : '',
    ...['session', 'save', 'failed_attempt'].map((kind) => String(counts[kind] ?? 0)),
    terminal.path(folder ?? ''),
  ]);
  return table(terminal, COLUMNS, rows);
}
