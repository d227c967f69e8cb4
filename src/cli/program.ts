/** Turns command definitions into a parser with help. */

import { Command } from 'commander';
import { version } from '../../package.json';
import { COMMANDS } from './commands.ts';
import type { CommandDefinition, Surroundings } from './definition.ts';
import type { Terminal } from './terminal/terminal.ts';
import { wrap } from './terminal/width.ts';

/** What people try first, from habit with other tools. No spelling rule would find these. */
const OTHER_NAMES: Record<string, string[]> = {
  install: ['init', 'setup'],
  search: ['find', 'grep', 'query', 'recall'],
  overview: ['status', 'stats', 'info'],
  list: ['ls', 'log', 'history'],
  show: ['get', 'cat', 'view'],
  failures: ['errors'],
  ui: ['web', 'serve', 'open'],
  save: ['dump'],
  forget: ['rm', 'delete', 'remove', 'prune', 'clear'],
  export: ['backup'],
  '--version': ['version'],
};

interface ListedCommand {
  name: string;
  group: string;
  definition: CommandDefinition;
}

/** The command of this name alone or, for help and for a typo, all of them. */
export function loadCommands(wanted?: string): ListedCommand[] {
  const all = Object.entries(COMMANDS).flatMap(([group, members]) =>
    Object.entries(members).map(([name, load]) => ({ name, group, load })),
  );
  const named = all.filter(({ name }) => name === wanted);
  return (named.length > 0 ? named : all).map(({ load, ...listed }) => ({ ...listed, definition: load() }));
}

export function buildProgram(commands: ListedCommand[], surroundings: Surroundings): Command {
  const { out, err } = surroundings;
  const program = new Command('jotkeep')
    .description('A local memory for Claude Code, Codex and Gemini CLI.')
    .usage('[command] [options]')
    .version(version, '-v, --version', 'print the version')
    .helpOption('-h, --help', 'show this help')
    .commandsGroup('Help:')
    .helpCommand('help [command]', 'Explain a command, with examples')
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      writeOut: (text) => out.write(text),
      writeErr: (text) => err.write(text),
      getOutHelpWidth: () => helpWidth(out),
      getOutHasColors: () => out.hasColour,
      getErrHasColors: () => err.hasColour,
      outputError: (text) => err.fail(...usageFault(text, program)),
    })
    .configureHelp({
      subcommandTerm: (command) => command.name(),
      minWidthToWrap: 20,
      styleTitle: (text) => out.paint('bold', text),
      styleSubcommandTerm: (text) => out.paint('cyan', text),
      styleOptionTerm: (text) => out.paint('cyan', text),
      styleArgumentTerm: (text) => out.paint('cyan', text),
    });

  for (const { name, group, definition } of commands) {
    const { summary, details, options = [], examples } = definition;
    const command = program
      .command(name)
      .helpGroup(`${group}:`)
      .summary(summary)
      .description([`${summary}.`, details].filter(Boolean).join('\n\n'))
      .addHelpText('after', () => examplesText(examples, out))
      .action(() => definition.run({ ...surroundings, args: command.args, options: command.opts() }));
    for (const [syntax, meaning] of Object.entries(definition.arguments ?? {})) command.argument(syntax, meaning);
    for (const option of options) command.addOption(option);
  }
  return program;
}

/** Commander's "error: unknown option '--al'\n(Did you mean --all?)" as a cause and a remedy. */
function usageFault(text: string, program: Command): [cause: string, remedy: string] {
  const [, cause = text, guess] = text.trim().match(/^error: (.*?)\.?(?:\n\((Did you mean .*)\))?$/s) ?? [];
  const command = program.commands.find((one) => one.name() === program.args[0]);
  const meant = Object.entries(OTHER_NAMES).find(([, names]) => names.includes(program.args[0] ?? ''))?.[0];
  const help = command ? `\`jotkeep ${command.name()} --help\` has examples.` : '`jotkeep --help` lists the commands.';
  return [`${cause.charAt(0).toUpperCase()}${cause.slice(1)}.`, meant ? `Did you mean ${meant}?` : (guess ?? help)];
}

function helpWidth(out: Terminal): number {
  return out.width === Infinity ? 80 : out.proseWidth;
}

function examplesText(examples: Record<string, string>, out: Terminal): string {
  const lines = Object.entries(examples).flatMap(([line, meaning]) => [
    `  ${out.paint('cyan', line)}`,
    ...wrap(meaning, helpWidth(out) - 6).map((part) => `      ${out.paint('dim', part)}`),
  ]);
  return ['', out.paint('bold', 'Examples:'), ...lines].join('\n');
}
