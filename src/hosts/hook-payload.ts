/** The part of the hook protocol that all three hosts have in common. */

import * as v from 'valibot';
import type { Environment } from '../memory/environment.ts';
import type { Happening, Occasion } from '../memory/events.ts';
import { idOf } from '../memory/ids.ts';
import type { HostName } from '../memory/records.ts';
import type { HookCall, HookReply, Host, Trigger } from './host.ts';
import { promptsOf, promptTrigger, responsesOf } from './said.ts';
import { entry, maybeText, type Shape, shape, textField } from './shape.ts';

export interface Reading {
  trigger: Trigger;
  happenings?: Happening[];
  /** Where it is not the session's own. */
  transcript?: string | null;
  /** Where the payload does not name the subagent that it comes from. */
  agentId?: string;
}

export interface HookEvent {
  /** Null when this payload is of no interest. */
  read(payload: unknown, occasion: Occasion): Reading | null;
  /** The parts of a reply that are safe on this event. */
  carries: readonly (keyof HookReply)[];
}

interface HookProtocol {
  host: HostName;
  events: Readonly<Record<string, HookEvent>>;
  /** The variable in which the host names the folder where the session began. */
  projectVariable?: string;
}

const envelope = shape(() =>
  v.object({
    hook_event_name: maybeText(),
    session_id: maybeText(),
    transcript_path: maybeText(),
    cwd: maybeText(),
    agent_id: maybeText(),
  }),
);

export function hooksOf(protocol: HookProtocol): Pick<Host, 'readPayload' | 'writeReply'> {
  return {
    readPayload: (payload, at, environment) => readPayload(protocol, payload, at, environment),
    writeReply: ({ eventName }, reply) =>
      writeReply(eventName, entry(protocol.events, eventName)?.carries ?? [], reply),
  };
}

export function readSessionStart(payload: unknown): Reading {
  const named = textField(payload, 'source');
  const source = (['resume', 'clear', 'compact', 'fork'] as const).find((known) => known === named) ?? 'startup';
  return { trigger: { type: 'session-start', source } };
}

/** For a call that the host gave no id. The stamp is part of it, so that the same call made again counts again. */
export function madeUpCallId(at: string, ...content: unknown[]): string {
  return `call_${idOf(at, JSON.stringify(content))}`;
}

interface ToolPayload {
  tool_name: string;
  tool_input?: unknown;
  tool_response?: unknown;
  tool_use_id?: string;
  transcript_path?: string;
}

export const toolPayload: Shape<ToolPayload> = shape(() =>
  v.object({
    tool_name: v.string(),
    tool_input: v.optional(v.unknown()),
    tool_response: v.optional(v.unknown()),
    tool_use_id: maybeText(),
    transcript_path: maybeText(),
  }),
);

const promptPayload = shape(() => v.object({ prompt: v.string() }));
const stopPayload = shape(() => v.object({ last_assistant_message: v.nullish(v.string()) }));

/** `typedText` leaves of a prompt what the user typed. */
export function readPrompt(
  payload: unknown,
  typedText: (prompt: string) => string,
): Reading & { happenings: Happening[] } {
  const typed = typedText(promptPayload.parse(payload).prompt);
  return { trigger: promptTrigger(typed), happenings: promptsOf(typed) };
}

export function lastMessageOf(payload: unknown): string {
  return stopPayload.parse(payload).last_assistant_message ?? '';
}

export function readSubagentStop(payload: unknown): Reading {
  return {
    trigger: { type: 'subagent-stop' },
    happenings: responsesOf(lastMessageOf(payload), 'subagent'),
    transcript: textField(payload, 'agent_transcript_path') || null,
  };
}

/** An event that brings nothing but its occasion, and takes no reply. */
export function silent(type: 'stop' | 'compact' | 'session-end'): HookEvent {
  return { read: () => ({ trigger: { type } }), carries: [] };
}

function readPayload(protocol: HookProtocol, payload: unknown, at: string, environment: Environment): HookCall | null {
  const { hook_event_name, session_id, transcript_path, agent_id, ...place } = envelope.parse(payload);
  const eventName = hook_event_name ? pascalCase(hook_event_name) : unnamedEvent(payload);
  const cwd = place.cwd || environment.cwd;
  const folder = (protocol.projectVariable && environment.variables[protocol.projectVariable]) || cwd;
  const sessionId = session_id || `${at.slice(0, 10)}-${idOf('folder', folder)}`;
  const occasion: Occasion = { host: protocol.host, source: 'hook', sessionId, at, folder, cwd };
  if (agent_id) occasion.agentId = agent_id;

  const reading = entry(protocol.events, eventName)?.read(payload, occasion);
  if (!reading) return null;
  if (reading.agentId) occasion.agentId = reading.agentId;
  const { trigger, happenings = [], transcript = transcript_path || null } = reading;
  const events = happenings.map((happening) => ({ ...occasion, ...happening }));
  return { eventName, trigger, occasion, events, transcript };
}

function pascalCase(name: string): string {
  return name.replace(/(?:^|_)([a-z])/g, (_, letter: string) => letter.toUpperCase());
}

function unnamedEvent(payload: unknown): string {
  if (textField(payload, 'last_assistant_message') !== undefined) return 'Stop';
  throw new Error('hook_event_name is missing or has the wrong type.');
}

function writeReply(hookEventName: string, carries: HookEvent['carries'], reply: HookReply): object | null {
  const [notice, context, answer] = (['notice', 'context', 'answer'] as const).map((part) =>
    carries.includes(part) ? reply[part] : undefined,
  );
  // Blocking the prompt is what spares the model request.
  if (answer) return { decision: 'block', reason: answer };
  if (!notice && !context) return null;
  return {
    ...(notice && { systemMessage: notice }),
    ...(context && { hookSpecificOutput: { hookEventName, additionalContext: context } }),
  };
}
