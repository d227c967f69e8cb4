import { type Context, Hono } from 'hono';
import * as v from 'valibot';
import { saveResponse } from '../capture/filing.ts';
import { type Forgetting, forget, previewForget } from '../capture/forget.ts';
import type { Memory } from '../capture/memory.ts';
import { openMemory } from '../capture/open.ts';
import type { Environment } from '../memory/environment.ts';
import { messageOf, UserError } from '../memory/errors.ts';
import { findRecord } from '../store/browse.ts';
import { logFault } from '../store/log.ts';
import { explainStoreFault, type OpenOptions } from '../store/open.ts';
import { listProjects } from '../store/projects.ts';
import { listingOf, searchListing } from './lists.ts';
import { overviewOf } from './overview.ts';
import { readingOf } from './reading.ts';
import type { Library, Loss, Refusal, ShownRecord } from './shapes.ts';
import { sessionTimeline } from './timeline.ts';

const MOST_ROWS = 10_000;

const SCOPE = { project: v.nullish(v.string(), null) };
const LIST = {
  ...SCOPE,
  limit: v.optional(v.pipe(v.string(), v.toNumber(), v.integer(), v.minValue(1), v.maxValue(MOST_ROWS)), '50'),
};
const SEARCH = {
  ...LIST,
  q: v.optional(v.string(), ''),
  type: v.optional(v.string()),
  file: v.optional(v.string()),
  branch: v.optional(v.string()),
  since: v.optional(v.string()),
};

export interface ApiOptions extends OpenOptions {
  environment: Environment;
  /** The project to show first. */
  project: string | null;
}

export function createApi({ environment, project, onDamage }: ApiOptions): Hono {
  // Opened for each request, so that it sees what hooks have spooled, new settings, and a store that was replaced.
  const reply = (work: (memory: Memory, context: Context) => object) => (context: Context) => {
    const memory = openMemory(environment, { onDamage });
    try {
      return context.json(work(memory, context));
    } finally {
      memory.store.close();
    }
  };
  const aboutRecord = (work: (memory: Memory, record: ShownRecord) => object): ReturnType<typeof reply> =>
    reply((memory, { req }) => work(memory, findRecord(memory.store, req.param('id') ?? '') as ShownRecord));

  const api = new Hono();
  api.get(
    '/library',
    reply((memory) => libraryOf(memory, project)),
  );
  api.get(
    '/overview',
    reply(({ store }, context) => overviewOf(store, queryOf(context, SCOPE).project, new Date())),
  );
  api.get(
    '/search',
    reply(({ store }, context) => searchListing(store, queryOf(context, SEARCH))),
  );
  api.get(
    '/lists/:name{.+}',
    reply(({ store }, context) => listingOf(store, context.req.param('name') ?? '', queryOf(context, LIST))),
  );
  api.get('/records/:id', aboutRecord(readingOf));
  api.get(
    '/records/:id/timeline',
    aboutRecord(({ store }, record) => {
      if (record.kind === 'session') return sessionTimeline(store, record);
      throw new UserError(`${record.id} is not a session.`, 'Only a session has a timeline.');
    }),
  );
  api.get(
    '/records/:id/loss',
    aboutRecord((memory, { id }) => lossOf(previewForget(memory, { ids: [id] }))),
  );
  api.post(
    '/records/:id/forget',
    aboutRecord((memory, { id }) => lossOf(forget(memory, { ids: [id] }))),
  );
  api.post(
    '/records/:id/save',
    aboutRecord((memory, { id }) => saveResponse(memory, id, null)),
  );
  api.all('*', (context) =>
    context.json<Refusal>({ message: 'The viewer has no such request.', remedy: 'Reload the page.' }, 404),
  );
  return api.onError((error, context) => {
    const known = explainStoreFault(error, environment.home);
    if (known) return context.json<Refusal>({ message: known.message, remedy: known.remedy }, 400);
    logFault(environment.home, 'answering the viewer', error);
    return context.json<Refusal>({ message: messageOf(error), remedy: 'Run `jotkeep doctor`.' }, 500);
  });
}

function queryOf<Entries extends v.ObjectEntries>(
  { req }: Context,
  entries: Entries,
): v.InferOutput<v.ObjectSchema<Entries, undefined>> {
  const { success, output, issues } = v.safeParse(v.object(entries), req.query());
  if (success) return output;
  throw new UserError(`The address has a bad "${v.getDotPath(issues[0])}".`, `${issues[0].message}.`);
}

/** Started in a folder that has no memory, the viewer opens on all that there is. */
function libraryOf({ store }: Memory, project: string | null): Library {
  const projects = listProjects(store);
  const only = projects.length === 1 ? projects[0] : undefined;
  return { projects, initial: (projects.find(({ id }) => id === project) ?? only)?.id ?? null };
}

function lossOf({ records, ...files }: Forgetting): Loss {
  const counts: Loss['records'] = {};
  for (const { kind } of records) counts[kind] = (counts[kind] ?? 0) + 1;
  return { ...files, records: counts };
}
