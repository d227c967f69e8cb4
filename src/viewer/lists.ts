/** The lists that the page can ask for. */

import { UserError } from '../memory/errors.ts';
import type { MemoryRecord } from '../memory/records.ts';
import { parseSince } from '../recall/dates.ts';
import { pathInProject } from '../recall/filters.ts';
import { search } from '../recall/search.ts';
import { type FailureFilter, listFailures, listRecords, type RecordFilter } from '../store/browse.ts';
import { describeProject } from '../store/projects.ts';
import type { Store } from '../store/store.ts';
import { cardOf, isShown } from './cards.ts';
import type { Card, Listing } from './shapes.ts';

interface ListRequest {
  project: string | null;
  limit: number;
}

interface SearchRequest extends ListRequest {
  q: string;
  type?: string;
  file?: string;
  branch?: string;
  since?: string;
}

type List = (store: Store, request: ListRequest) => MemoryRecord[];

function records(filter: Partial<RecordFilter>): List {
  return (store, request) => listRecords(store, { ...request, ...filter });
}

function failures(status?: FailureFilter['status']): List {
  return (store, request) => listFailures(store, { ...request, status });
}

const LISTS: ReadonlyMap<string, List> = new Map([
  ['answers/saved', records({ kinds: ['response'], types: ['save'] })],
  ['answers/borderline', records({ kinds: ['response'], types: ['ask'] })],
  ['answers/skipped', records({ kinds: ['response'], types: ['skip'] })],
  ['sessions/all', records({ kinds: ['session'] })],
  ['failures/all', failures()],
  ['failures/open', failures('open')],
  ['failures/resolved', failures('resolved')],
  ['decisions/all', records({ kinds: ['observation', 'note'], types: ['decision'] })],
  ['decisions/notes', records({ kinds: ['note'] })],
]);

export function listingOf(store: Store, name: string, { project, limit }: ListRequest): Listing {
  const list = LISTS.get(name);
  if (!list) throw new UserError(`There is no list "${name}".`, 'Choose one of those that the page offers.');
  const found = list(store, { project, limit: limit + 1 }).filter(isShown);
  return { cards: found.slice(0, limit).map((record) => cardOf(record)), more: found.length > limit };
}

export function searchListing(store: Store, { q, file, since, ...filters }: SearchRequest): Listing {
  const now = new Date();
  const root = file && filters.project !== null ? describeProject(store, filters.project).folder : null;
  const cards = search(store, {
    ...filters,
    text: q,
    file: file && root ? pathInProject(file, root) : file,
    since: since && parseSince(since, now),
    prefix: true,
    now,
  }).map(
    (hit): Card => ({
      ...cardOf(hit, hit.snippet),
      highlights: hit.highlights,
      superseded: hit.superseded_by !== undefined,
    }),
  );
  return { cards, more: cards.length >= filters.limit };
}
