import { posix, win32 } from 'node:path';
import type { Happening, Outcome, ToolAction, ToolCall } from '../memory/events.ts';
import { MEMORY_ELEMENT } from '../memory/frame.ts';
import { withoutElements } from './markup.ts';
import { field, textsOf } from './shape.ts';

/**
 * Every call's event is made here, so that no recalled memory comes back in a tool's output. `cwd` is for a host that
 * runs a command in another folder without a `cd`: it takes the place of the occasion's.
 */
export function called({ outcome, ...call }: ToolCall, cwd?: string): Happening & { cwd?: string } {
  const output = withoutElements(outcome.output, [MEMORY_ELEMENT]).trim();
  return { kind: 'call', call: { ...call, outcome: { ...outcome, output } }, ...(cwd && { cwd }) };
}

/** The folder that a call asked to run in. A transcript may come from a system other than this one. */
export function workingFolder(cwd: string, asked: string | undefined): string | undefined {
  return asked && (cwd.startsWith('/') ? posix : win32).resolve(cwd, asked);
}

export function exited(exitCode: number, output: string): Outcome {
  return exitCode === 0 ? { status: 'ok', output } : { status: 'error', output, exitCode };
}

/** For a tool named `mcp__<server>__<name>`. */
export function mcpAction(tool: string, input: unknown, separator: string = '__'): ToolAction {
  const [, server = '', ...name] = tool.split(separator);
  return { type: 'mcp', server, name: name.join(separator), input: JSON.stringify(input ?? {}) };
}

/** The text of an MCP result, or of its content alone. */
export function mcpText(result: unknown): string {
  const content = field(result, 'content') ?? result ?? '';
  return typeof content === 'string' || Array.isArray(content) ? textsOf(content).join('\n') : JSON.stringify(result);
}
