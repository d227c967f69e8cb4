/** The address holds all that is needed to show the same thing again: `/<section>/<record id>?<project and filters>`. */

import type { Card } from '../src/viewer/shapes.ts';
import { Cell, useCell } from './cell.ts';
import { CATEGORIES } from './parts/categories.ts';

export type Parameters = Record<string, string | null | undefined>;

interface Route {
  section: string;
  id?: string;
  parameters: Parameters;
}

const current = new Cell(readRoute());

function readRoute(): Route {
  const [, section = '', id] = location.pathname.split('/');
  return { section, id: id || undefined, parameters: Object.fromEntries(new URLSearchParams(location.search)) };
}

export function useRoute(): Route {
  return useCell(current);
}

/** Empty values are left out. */
export function withQuery(path: string, parameters: Parameters): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, value);
  return query.size > 0 ? `${path}?${query}` : path;
}

/** A link to another section, in the same project. */
export function linkTo(section: string, id?: string, parameters: Parameters = {}): string {
  const path = id ? `/${section}/${id}` : `/${section}`;
  return withQuery(path, { project: current.value.parameters.project, ...parameters });
}

/** A link within this section, which keeps its filters. */
export function linkHere(id: string | undefined, changes: Parameters = {}): string {
  const { section, parameters } = current.value;
  return linkTo(section, id, { ...parameters, at: null, ...changes });
}

export function linkToCard({ id, category }: Card, parameters?: Parameters): string {
  return linkTo(CATEGORIES[category].section, id, parameters);
}

export function navigate(address: string, how: 'pushState' | 'replaceState' = 'pushState'): void {
  if (address === location.pathname + location.search) return;
  history[how](null, '', address);
  current.value = readRoute();
}

/** Plain links do all the navigating, so that each can also be copied, or opened in a new tab. */
export function followLinks(): void {
  addEventListener('popstate', () => {
    current.value = readRoute();
  });
  addEventListener('click', (event) => {
    const address = (event.target as Element).closest('a')?.getAttribute('href');
    if (!address?.startsWith('/') || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(address);
  });
}
