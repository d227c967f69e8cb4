/** The part of the hook protocol that all three hosts have in common. */

import * as v from 'valibot';
import type { Environment } from '../memory/environment.ts';
import type { Happening, Occasion } from '../memory/events.ts';
import { idOf } from '../memory/ids.ts';
import type { HostName } from '../memory/records.ts';
import type { HookCall, HookReply, Host, Trigger } from './host.ts';
import { entry, maybeText, shape, textField } from './shape.ts';

export interface Reading {
  trigger: Trigger;
  happenings?: Happening[];
  /** Where it is not the session's own. */
  transcript?: string | null;
}

export interface HookEvent {
  /** Null when this payload is of no interest. */
  read(payload: unknown, occasion: Occasion): Reading | null;
  /** The parts of a reply that are safe on this event. */
  carries: readonly (keyof HookReply)[];
}

export interface HookProtocol {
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
