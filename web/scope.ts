import { type Context, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Library } from '../src/viewer/shapes.ts';

/** In an address. No project's id is a bare word. */
export const ALL_PROJECTS: string = 'all';

export interface Scope {
  projects: Library['projects'];
  /** Null for all of them. */
  project: string | null;
}

export const ScopeContext: Context<Scope> = createContext<Scope>({ projects: [], project: null });

export function useScope(): Scope {
  return useContext(ScopeContext);
}

/** A record's project is named only where it is not the one being looked at. */
export function useForeignProject(id: string): string | undefined {
  const { projects, project } = useScope();
  return id === project ? undefined : projects.find((known) => known.id === id)?.name;
}
