import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Memory } from '../capture/memory.ts';
import { projectOfFolder } from '../capture/project.ts';
import { expandHome } from '../memory/environment.ts';
import { UserError } from '../memory/errors.ts';
import { projectIds } from '../store/browse.ts';
import { realFolder } from '../store/checkout.ts';
import { describeProject, knownCheckouts, listProjects } from '../store/projects.ts';
import type { ScopeOptions } from './options.ts';

/** The id of the project that the options choose, or null for all of them. */
export function projectInScope(memory: Memory, { project, all }: ScopeOptions): string | null {
  if (all) return null;
  return project === undefined ? projectOfFolder(memory, memory.environment.cwd) : projectCalled(memory, project);
}

/** By its folder, even one that has gone, or by its id or its name as a listing gives them. */
export function projectCalled(memory: Memory, given: string): string {
  const { store, environment } = memory;
  if (given === '') throw new UserError('--project is empty.', 'Give a folder, or a name from `jotkeep projects`.');
  const path = resolve(environment.cwd, expandHome(given, environment));
  const isName = !/[\\/]|^(?:~|\.\.?)$/.test(given);
  const there = existsSync(path) ? projectOfFolder(memory, statSync(path).isDirectory() ? path : dirname(path)) : null;
  if (there !== null && (!isName || describeProject(store, there).folder === realFolder(path))) return there;

  const known = projectIds(store);
  const byId = [given, `folder:${path}`, `folder:${given}`].find((id) => known.includes(id));
  const former = there === null ? (byId ?? knownCheckouts(store, 'root', path)[0]?.project) : undefined;
  if (former) return former;

  const listed = listProjects(store).filter(({ name, folder }) =>
    isName ? name.toLowerCase() === given.toLowerCase() : folder === path,
  );
  // A subfolder of this repository may have the name of another project.
  const [only, ...others] = new Set([...(there === null ? [] : [there]), ...listed.map(({ id }) => id)]);
  if (only && others.length > 0) {
    const choices = [only, ...others].map((id) => (isName && describeProject(store, id).folder) || id);
    throw new UserError(`"${given}" could be more than one project.`, `Give one of:\n${choices.join('\n')}`);
  }
  if (only || !isName) return only ?? `folder:${path}`;
  throw new UserError(`No folder or project is called "${given}".`, '`jotkeep projects` lists them.');
}
