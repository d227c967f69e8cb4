import { join } from 'node:path';
import * as v from 'valibot';
import { UserError } from './errors.ts';
import { parseJsonc, readSettingsText } from './jsonc.ts';
import { DEFAULT_SETTINGS, type Settings } from './settings.ts';

type Described<Value> = { schema: v.GenericSchema<Value>; expects: string; description: string };
type SettingsTable = { [Group in keyof Settings]: { [Key in keyof Settings[Group]]: Described<Settings[Group][Key]> } };

function flag(description: string): Described<boolean> {
  return { schema: v.boolean(), expects: 'true or false', description };
}

function points(description: string): Described<number> {
  return { schema: v.number(), expects: 'a number', description };
}

function text(description: string): Described<string | null> {
  return { schema: v.nullable(v.pipe(v.string(), v.nonEmpty())), expects: 'a string or null', description };
}

function patterns(description: string): Described<string[]> {
  return { schema: v.array(v.pipe(v.string(), v.nonEmpty())), expects: 'a list of strings', description };
}

/** Every setting. The manual's table is generated from this. */
export function settingsTable(): SettingsTable {
  return {
    responses: {
      saveAt: points('A response that scores this much is saved.'),
      askAt: points('A response that scores this much, but less than `saveAt`, gets a notice that `/dump` saves it.'),
      contentSignals: flag('Weigh what a response says as well as its form. Off leaves the base score.'),
      folder: text('Where files go: absolute, under `~`, or relative to the project. Null is `responses`.'),
      commitFiles: flag('Leave response files visible to git, so that a team can commit them.'),
      subagentFiles: flag("Write files and notices for subagents' reports too."),
      notices: flag('Say in the session what was saved.'),
      notifications: flag('Send a desktop notification when a file is written.'),
    },
    recall: {
      sessionStart: flag('Brief the model when a session starts.'),
      afterCompaction: flag("Restore the session's own state after compaction."),
      prompts: flag('Add memories that are clearly about a prompt.'),
      failures: flag('Say how a failure was fixed when it returns.'),
      subagents: flag('Give a starting subagent the lessons that would save it a failed command.'),
    },
    exclude: {
      projects: patterns('Folders, or patterns for them, whose sessions are never captured.'),
      paths: patterns('`.gitignore` patterns for files whose tool calls are never captured.'),
    },
    sync: {
      url: text('The PostgreSQL address. `JOTKEEP_SYNC_URL` takes precedence.'),
      author: text("The name on what this machine sends. Null is the database role's name."),
      everything: flag("Send every record, not only the lessons. For one's own machines."),
      onSessionEnd: flag('Sync in the background when a session ends, in projects that were synced before.'),
    },
  };
}

export function settingsPath(home: string): string {
  return join(home, 'settings.json');
}

/** Throws a `UserError` that names the line or the setting at fault. */
export function readSettings(home: string): Settings {
  const path = settingsPath(home);
  const source = readSettingsText(path);
  if (source === null) return DEFAULT_SETTINGS;

  const table: Record<string, Record<string, Described<unknown>>> = settingsTable();
  const settings = structuredClone(DEFAULT_SETTINGS);
  for (const [group, values] of knownEntries(parseJsonc(source, path), table, path, '')) {
    const described = table[group] ?? {};
    for (const [key, value] of knownEntries(values, described, path, `${group}.`)) {
      const { schema, expects } = described[key] as Described<unknown>;
      if (!v.is(schema, value)) throw new UserError(`${path}: ${group}.${key} is not valid.`, `Set it to ${expects}.`);
      Object.assign(settings[group as keyof Settings], { [key]: value });
    }
  }
  return settings;
}

/** A misspelt name is an error, because ignoring one under `exclude` would capture what the user meant to keep out. */
function knownEntries(value: unknown, known: object, path: string, prefix: string): [string, unknown][] {
  const names = Object.keys(known).join(', ');
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new UserError(`${path}: ${prefix.slice(0, -1) || 'the file'} is not an object.`, `It can hold: ${names}.`);
  }
  const stranger = Object.keys(value).find((name) => !Object.hasOwn(known, name));
  if (stranger === undefined) return Object.entries(value);
  throw new UserError(`${path}: there is no setting named ${prefix}${stranger}.`, `Use one of: ${names}.`);
}
