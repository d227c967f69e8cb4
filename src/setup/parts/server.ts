import { isDeepStrictEqual } from 'node:util';
import { JsonFile } from '../files/json-file.ts';
import { TomlFile } from '../files/toml-file.ts';
import { isOurs, serverLaunch } from '../launch.ts';
import { runtimeIn } from '../layout.ts';
import type { Outcome, Part, Site } from './part.ts';

export const serverPart: Part = {
  wire(site): Outcome[] {
    const { file, place } = serverEntry(site);
    const found = file.get(place) as object | undefined;
    if (found !== undefined && !isOurs(found)) return [outcome(site, 'theirs')];
    const wanted = { ...found, ...serverLaunch(runtimeIn(site.environment.home)) };
    if (isDeepStrictEqual(found, wanted)) return [outcome(site, 'unchanged')];
    file.set(place, wanted);
    return [outcome(site, found ? 'updated' : 'added')];
  },

  unwire(site): Outcome[] {
    const { file, place } = serverEntry(site);
    if (!isOurs(file.get(place))) return [];
    file.delete(place);
    return [outcome(site, 'removed')];
  },
};

function serverEntry({ draft, files }: Site): { file: JsonFile | TomlFile; place: [string, string] } {
  return files.servers.endsWith('.toml')
    ? { file: new TomlFile(draft, files.servers), place: ['mcp_servers', 'jotkeep'] }
    : { file: new JsonFile(draft, files.servers), place: ['mcpServers', 'jotkeep'] };
}

function outcome({ files }: Site, action: Outcome['action']): Outcome {
  return { what: 'the MCP server', path: files.servers, action };
}
