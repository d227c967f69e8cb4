import { dumpCommandText, ownerOf } from '../dump-command.ts';
import type { Outcome, Part, Site } from './part.ts';

export const dumpPart: Part = {
  wire(site): Outcome[] {
    const { dump, qualifiedDump } = site.files;
    const theirs = dump.find((file) => ownerOf(file) === 'user');
    const path = theirs ? qualifiedDump : dump[0];
    if (!path) return [];

    const outcomes = removeOurs(site, path);
    if (theirs) outcomes.push({ what: '/dump', path: theirs, action: 'theirs' });
    const owner = ownerOf(path);
    if (owner === 'user') return outcomes;
    const text = dumpCommandText('command');
    const action = owner ? (site.draft.read(path) === text ? 'unchanged' : 'updated') : 'added';
    site.draft.write(path, text);
    return [...outcomes, { what: nameOf(site, path), path, action }];
  },

  unwire: (site) => removeOurs(site, null),
};

function removeOurs(site: Site, except: string | null): Outcome[] {
  return [site.files.dump[0], site.files.qualifiedDump].flatMap((path): Outcome[] => {
    if (!path || path === except || ownerOf(path) !== 'us') return [];
    site.draft.remove(path);
    return [{ what: nameOf(site, path), path, action: 'removed' }];
  });
}

function nameOf({ files }: Site, path: string): string {
  return path === files.qualifiedDump ? '/jotkeep:dump' : '/dump';
}
