import type { Happening, Outcome, ToolAction, ToolCall } from '../memory/events.ts';
import { MEMORY_ELEMENT, withoutElements } from './markup.ts';
import { field, textsOf } from './shape.ts';

/** Every call's event is made here, so that no recalled memory comes back in a tool's output. */
export function called({ outcome, ...call }: ToolCall): Happening {
  const output = withoutElements(outcome.output, [MEMORY_ELEMENT]).trim();
  return { kind: 'call', call: { ...call, outcome: { ...outcome, output } } };
}

export function exited(exitCode: number, output: string): Outcome {
  return exitCode === 0 ? { status: 'ok', output } : { status: 'error', output, exitCode };
}

/** For a tool named `mcp__<server>__<name>`. */
export function mcpAction(tool: string, input: unknown): ToolAction {
  const [, server = '', ...name] = tool.split('__');
  return { type: 'mcp', server, name: name.join('__'), input: JSON.stringify(input ?? {}) };
}

/** The text of an MCP result, or of its content alone. */
export function mcpText(result: unknown): string {
  const content = field(result, 'content') ?? result ?? '';
  return typeof content === 'string' || Array.isArray(content) ? textsOf(content).join('\n') : JSON.stringify(result);
}
