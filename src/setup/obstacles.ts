import type { HostName } from '../memory/records.ts';
import { isStrictJson, JsonFile } from './files/json-file.ts';
import { TomlFile } from './files/toml-file.ts';
import type { Site } from './parts/part.ts';
import { wiredHooks } from './wired-hooks.ts';

/** Something in a host's own settings that keeps wired hooks from running. Only the user may change it. */
export interface Obstacle {
  cause: string;
  remedy: string;
  /** The host will bring it up by itself. */
  isRoutine?: true;
}

interface Rule {
  applies(site: Site): boolean;
  explain(site: Site): Obstacle;
}

const RULES: Record<HostName, Rule[]> = {
  claude: [
    looseJson('Claude Code', 'hooks'),
    looseJson('Claude Code', 'servers'),
    {
      applies: (site) => setting(site, 'disableAllHooks') === true,
      explain: ({ files }) => ({ cause: `${files.hooks} turns all hooks off.`, remedy: 'Remove "disableAllHooks".' }),
    },
  ],
  codex: [
    looseJson('Codex', 'hooks'),
    {
      applies: ({ draft, files }) => new TomlFile(draft, files.servers).get(['features', 'hooks']) === false,
      explain: ({ files }) => ({
        cause: `${files.servers} turns all hooks off.`,
        remedy: 'Remove "hooks = false" from its [features].',
      }),
    },
    {
      applies: lacksTrust,
      explain: () => ({
        cause: 'Codex skips new hooks until you trust them.',
        remedy: "Start `codex` and trust jotkeep's hooks when it asks, or under /hooks.",
        isRoutine: true,
      }),
    },
  ],
  gemini: [
    {
      applies: (site) =>
        setting(site, 'hooksConfig', 'enabled') === false ||
        [setting(site, 'hooksConfig', 'disabled')].flat().includes('jotkeep'),
      explain: ({ files }) => ({
        cause: `"hooksConfig" in ${files.hooks} turns jotkeep's hooks off.`,
        remedy: 'Turn them on there.',
      }),
    },
  ],
};

export function obstaclesAt(site: Site): Obstacle[] {
  return RULES[site.host].filter((rule) => rule.applies(site)).map((rule) => rule.explain(site));
}

function setting({ draft, files }: Site, ...location: string[]): unknown {
  return new JsonFile(draft, files.hooks).get(location);
}

function looseJson(reader: string, file: 'hooks' | 'servers'): Rule {
  return {
    applies: ({ draft, files }) => !isStrictJson(draft.read(files[file])),
    explain: ({ files }) => ({
      cause: `${reader} ignores all of ${files[file]} while it has comments or trailing commas.`,
      remedy: 'Take them out.',
    }),
  };
}

/** Codex notes its trust in each hook under the hook's file, event and place. */
function lacksTrust(site: Site): boolean {
  const trusted = Object.keys(new TomlFile(site.draft, site.files.servers).get(['hooks', 'state']) ?? {});
  return wiredHooks(setting(site, 'hooks')).some(({ event, group, index }) => {
    const place = `hooks.json:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${group}:${index}`;
    return !trusted.some((key) => key.endsWith(place));
  });
}
