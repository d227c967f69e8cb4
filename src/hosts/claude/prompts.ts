import { elementText, withoutElements } from '../markup.ts';

/** Added to a prompt by the host or the IDE. */
const ADDED_ELEMENTS: readonly string[] = [
  'system-reminder',
  'ide_opened_file',
  'ide_selection',
  'ide_diagnostics',
  'user-prompt-submit-hook',
  'session-start-hook',
];

/** Messages in the user's role that nobody typed for the model. Built-in commands lead with their name. */
const HOST_MESSAGE =
  /^(?:<(?:command-name|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|teammate-message|user-memory-input)[\s>]|\[Request interrupted by user|This session is being continued from a previous conversation|Caveat: The messages below were generated|Stop hook feedback:)/;

const PLAN_HANDOVER_FOOTER = '\nIf you need specific details from before exiting plan mode';

/** What the user typed, alike from a hook's prompt and a transcript's row. Empty when the host wrote it all. */
export function typedText(message: string): string {
  const text = withoutElements(message, ADDED_ELEMENTS).trim();
  if (HOST_MESSAGE.test(text)) return '';
  if (text.startsWith('<command-message>')) {
    const name = elementText(text, 'command-name')?.replace(/^\/?/, '/');
    return name ? plainCommand(`${name} ${elementText(text, 'command-args') ?? ''}`.trim()) : '';
  }
  if (text.startsWith('Implement the following plan:')) return text.split(PLAN_HANDOVER_FOOTER, 1).join('').trim();
  return plainCommand(text);
}

/**
 * The transcript has a command's plugin whether or not that was typed, and loses the spaces after its name.
 * A `dump` keeps its plugin, which tells ours from another's.
 */
function plainCommand(text: string): string {
  return text.replace(/^\/[\w.-]+:(?!dump(?:\s|$))(?=[\w:.-]+(?:\s|$))/, '/').replace(/^(\/[\w:.-]+)\s+/, '$1 ');
}
