import { isDeepStrictEqual } from 'node:util';
import { counted } from '../../memory/text.ts';
import { HOSTS } from '../definitions.ts';
import { JsonFile, type Location } from '../files/json-file.ts';
import { hookLaunch } from '../launch.ts';
import { runtimeIn } from '../layout.ts';
import { type WiredHook, wiredHooks } from '../wired-hooks.ts';
import type { Outcome, Part } from './part.ts';

export const hooksPart: Part = {
  wire({ environment, host, files, draft }): Outcome[] {
    const file = new JsonFile(draft, files.hooks);
    const { hooks, handler } = HOSTS[host];
    const isWanted = ({ event }: WiredHook, position: number, all: WiredHook[]): boolean =>
      hooks.some((hook) => hook.event === event) && all.findIndex((other) => other.event === event) === position;
    const surplus = removeHooks(file, (...found) => !isWanted(...found));

    const events = { added: [] as string[], updated: [] as string[], unchanged: [] as string[] };
    const wired = wiredHooks(file.get(['hooks']));
    for (const hook of hooks) {
      const wanted = handler(hookLaunch(runtimeIn(environment.home), host, hook.event), hook);
      const found = wired.find(({ event }) => event === hook.event);
      // The user may have given it more time, or options of their own.
      const merged = { ...found?.handler, ...wanted, timeout: found?.handler.timeout ?? wanted.timeout };
      const action = found ? (isDeepStrictEqual(found.handler, merged) ? 'unchanged' : 'updated') : 'added';
      if (!found) file.push(['hooks', hook.event], { hooks: [wanted] });
      else if (action === 'updated') file.set(locationOf(found), merged);
      events[action].push(hook.event);
    }
    return outcomes(files.hooks, { ...events, removed: surplus });
  },

  unwire({ files, draft }): Outcome[] {
    return outcomes(files.hooks, { removed: removeHooks(new JsonFile(draft, files.hooks), () => true) });
  },
};

function removeHooks(
  file: JsonFile,
  chosen: (hook: WiredHook, position: number, all: WiredHook[]) => boolean,
): string[] {
  const leaving = wiredHooks(file.get(['hooks'])).filter(chosen);
  // From the end, so that the places of the rest hold.
  for (const hook of leaving.toReversed()) {
    const place = locationOf(hook);
    const isLastInGroup = (file.get(place.slice(0, -1)) as unknown[]).length === 1;
    file.delete(isLastInGroup ? place.slice(0, -2) : place);
  }
  return leaving.map(({ event }) => event);
}

function locationOf({ event, group, index }: WiredHook): Location {
  return ['hooks', event, group, 'hooks', index];
}

function outcomes(path: string, events: Partial<Record<Outcome['action'], string[]>>): Outcome[] {
  return Object.entries(events)
    .filter(([, names]) => names.length > 0)
    .map(([action, names]) => ({
      what:
        names.length > 3 ? counted(names.length, 'hook') : `the ${names.join(', ')} hook${names.length > 1 ? 's' : ''}`,
      path,
      action: action as Outcome['action'],
    }));
}
