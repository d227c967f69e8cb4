/** What every list of records has in common. */

import type { Memory } from '../../capture/memory.ts';
import { counted } from '../../memory/text.ts';
import { titleOf } from '../../recall/describe.ts';
import { describeProject, listProjects } from '../../store/projects.ts';
import type { Searchable } from '../../store/search-text.ts';
import type { Store } from '../../store/store.ts';
import type { Invocation } from '../definition.ts';
import { withMemory } from '../memory.ts';
import type { ScopeOptions } from '../options.ts';
import { projectInScope } from '../scope.ts';
import { table } from '../terminal/table.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { shortAge } from '../terminal/time.ts';
import { label } from './label.ts';

export interface ListingOptions extends ScopeOptions {
  limit: number;
}

/** The name to show beside a record, which is none in a list of one project. */
type ProjectNames = (project: string) => string;

interface Listing<Item> {
  /** What is listed, in the plural. */
  noun: string;
  find(memory: Memory, project: string | null, limit: number): Item[];
  show(items: Item[], nameOf: ProjectNames): string[];
}

export function runListing<Item>(invocation: Invocation<ListingOptions>, listing: Listing<Item>): Promise<void> {
  const { options, out, err } = invocation;
  return withMemory(invocation, (memory) => {
    const project = projectInScope(memory, options);
    const found = listing.find(memory, project, options.limit + 1);
    const items = found.slice(0, options.limit);
    if (options.json) out.json(items);
    else if (items.length === 0) err.say(nothingIn(memory.store, project, listing.noun));
    else out.print(listing.show(items, projectNames(memory.store, project)));
    if (found.length > items.length && (err.isLive || !options.json)) {
      err.say(`${out.isLive ? '\n' : ''}There are more: try \`--limit ${options.limit * 5}\`.`, 'dim');
    }
  });
}

export function projectNames(store: Store, scope: string | null): ProjectNames {
  const names = new Map<string, string>();
  return (project) => {
    if (scope === null && !names.has(project)) names.set(project, describeProject(store, project).name);
    return names.get(project) ?? '';
  };
}

/** Says where there is nothing, and where there may be something. */
export function nothingIn(store: Store, project: string | null, noun: string): string {
  const projects = listProjects(store);
  if (projects.length === 0) {
    return 'Nothing is stored yet. `jotkeep install` captures new sessions, and `jotkeep import` reads past ones.';
  }
  if (project === null) return `No ${noun} in any project.`;
  const others = projects.filter(({ id }) => id !== project).length;
  const elsewhere = others > 0 ? ` \`--all\` looks in ${counted(others, 'other project')} too.` : '';
  return `No ${noun} in ${describeProject(store, project).name}.${elsewhere}`;
}

export function recordTable(terminal: Terminal, records: Searchable[], nameOf?: ProjectNames): string[] {
  return table(
    terminal,
    [
      { style: 'yellow' },
      { style: 'dim', align: 'right', optional: 2 },
      { style: 'dim', most: 20, optional: 3 },
      { optional: 1 },
      { shrinks: true },
    ],
    records.map((record) => [
      record.id,
      shortAge(record.created_at),
      nameOf?.(record.project) ?? '',
      label(record),
      titleOf(record),
    ]),
  );
}
