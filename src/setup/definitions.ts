import { join } from 'node:path';
import { codexFolder } from '../hosts/codex/host.ts';
import { geminiFolder } from '../hosts/gemini/host.ts';
import { claudeFolder, type Environment } from '../memory/environment.ts';
import type { HostName } from '../memory/records.ts';

interface HookDefinition {
  event: string;
  /** When the host gives up on it. Far above what a hook takes, since a first Stop may read a long transcript. */
  seconds: number;
  /** The host does not wait for it. */
  async?: true;
}

/** A program with its arguments. */
export interface Launch {
  command: string;
  args: string[];
}

export interface HostFiles {
  hooks: string;
  /** Where MCP servers are listed: JSON, or TOML by its extension. */
  servers: string;
  /** Where a `/dump` may be defined, ours going in the first. Empty if the host needs no such file. */
  dump: string[];
  /** Where ours goes, as `/jotkeep:dump`, when the user has their own. */
  qualifiedDump?: string;
}

interface HostDefinition {
  title: string;
  hooks: HookDefinition[];
  /** The event that carries the user's prompt. */
  promptEvent: string;
  files(environment: Environment): HostFiles;
  /** One hook, as the host's settings spell it. */
  handler(launch: Launch, hook: HookDefinition): Record<string, unknown>;
}

/** What `install` wires, `doctor` expects and the plugin declares. */
export const HOSTS: Record<HostName, HostDefinition> = {
  claude: {
    title: 'Claude Code',
    hooks: [
      { event: 'SessionStart', seconds: 10 },
      { event: 'UserPromptSubmit', seconds: 10 },
      { event: 'PostToolUse', seconds: 30, async: true },
      { event: 'PostToolUseFailure', seconds: 10 },
      { event: 'Stop', seconds: 30 },
      // Every version that knows `args` ignores event names that it does not know.
      { event: 'StopFailure', seconds: 10 },
      { event: 'Interrupt', seconds: 10 },
      { event: 'SubagentStart', seconds: 10 },
      { event: 'SubagentStop', seconds: 30, async: true },
      // No PreCompact: any hook there adds a line to the result of /compact, and SessionStart follows at once.
      { event: 'SessionEnd', seconds: 5 },
    ],
    promptEvent: 'UserPromptSubmit',
    files(environment): HostFiles {
      const folder = claudeFolder(environment);
      return {
        hooks: join(folder, 'settings.json'),
        servers: join(environment.variables.CLAUDE_CONFIG_DIR ? folder : environment.userHome, '.claude.json'),
        dump: claudeDumpFiles(folder),
        qualifiedDump: join(folder, 'commands', 'jotkeep', 'dump.md'),
      };
    },
    handler: (launch, { seconds, async }) => ({
      type: 'command',
      ...launch,
      timeout: seconds,
      ...(async && { async }),
    }),
  },

  codex: {
    title: 'Codex',
    hooks: [
      { event: 'SessionStart', seconds: 10 },
      { event: 'UserPromptSubmit', seconds: 10 },
      // Codex has no event for a failure, so this one has to be heard at once.
      { event: 'PostToolUse', seconds: 10 },
      { event: 'Stop', seconds: 30 },
      { event: 'SubagentStart', seconds: 10 },
      { event: 'SubagentStop', seconds: 30 },
      { event: 'PreCompact', seconds: 30 },
      // Codex allows these two no more time than this.
      { event: 'Interrupt', seconds: 3 },
      { event: 'SessionEnd', seconds: 3 },
    ],
    promptEvent: 'UserPromptSubmit',
    files(environment): HostFiles {
      const folder = codexFolder(environment);
      return { hooks: join(folder, 'hooks.json'), servers: join(folder, 'config.toml'), dump: [] };
    },
    handler: (launch, { seconds }) => ({ type: 'command', command: shellLine(launch), timeout: seconds }),
  },

  gemini: {
    title: 'Gemini CLI',
    hooks: [
      { event: 'SessionStart', seconds: 10 },
      { event: 'BeforeAgent', seconds: 10 },
      { event: 'AfterTool', seconds: 10 },
      { event: 'AfterAgent', seconds: 30 },
      { event: 'SessionEnd', seconds: 5 },
    ],
    promptEvent: 'BeforeAgent',
    files(environment): HostFiles {
      const settings = join(geminiFolder(environment), 'settings.json');
      return { hooks: settings, servers: settings, dump: [] };
    },
    handler: (launch, { seconds }) => ({
      name: 'jotkeep',
      type: 'command',
      command: shellLine(launch),
      timeout: seconds * 1000,
    }),
  },
};

/** The files that define `/dump` within a `.claude` folder, the user's or a project's. */
export function claudeDumpFiles(folder: string): string[] {
  return [join(folder, 'commands', 'dump.md'), join(folder, 'skills', 'dump', 'SKILL.md')];
}

function shellLine({ command, args }: Launch): string {
  return [command, ...args].map(shellWord).join(' ');
}

export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
