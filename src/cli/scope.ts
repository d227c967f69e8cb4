import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Memory } from '../capture/memory.ts';
import { projectOfFolder } from '../capture/project.ts';
import { UserError } from '../memory/errors.ts';
import { projectIds } from '../store/browse.ts';
import { listProjects } from '../store/projects.ts';
import type { ScopeOptions } from './options.ts';

/** The id of the project that the options choose, or null for all of them. */
export function projectInScope(memory: Memory, { project, all }: ScopeOptions): string | null {
  if (all) return null;
  return project === undefined ? projectOfFolder(memory, memory.environment.cwd) : projectCalled(memory, project);
}

/** A folder that exists comes first, then an id or a name from a listing. A folder that has gone is still a project. */
export function projectCalled(memory: Memory, given: string): string {
  const { store, environment } = memory;
  if (given === '') throw new UserError('--project is empty.', 'Give a folder, or a name from `jotkeep projects`.');
  const path = /^~(?:$|[\\/])/.test(given)
    ? join(environment.userHome, given.slice(1))
    : resolve(environment.cwd, given);
  if (existsSync(path)) return projectOfFolder(memory, statSync(path).isDirectory() ? path : dirname(path));

  const known = projectIds(store);
  const byId = [given, `folder:${path}`, `folder:${given}`].find((id) => known.includes(id));
  if (byId) return byId;

  const isName = !/[\\/]/.test(given);
  const matches = listProjects(store).filter(({ name, folder }) =>
    isName ? name.toLowerCase() === given.toLowerCase() : folder === path,
  );
  if (matches.length > 1) {
    const folders = matches.map(({ id, folder }) => (isName ? (folder ?? id) : id)).join(', ');
    throw new UserError(`More than one project is called "${given}".`, `Give one of: ${folders}`);
  }
  if (matches[0]) return matches[0].id;
  if (!isName) return `folder:${path}`;
  throw new UserError(`No folder or project is called "${given}".`, '`jotkeep projects` lists them.');
}
