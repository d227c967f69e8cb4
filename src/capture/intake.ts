/** The one way in: a raw event becomes a redacted, bounded entry, or is left out. Nothing here touches the store. */

import { classifyCall } from '../classify/call.ts';
import { decisionsInResponse } from '../classify/decisions/in-response.ts';
import type { Place } from '../classify/place.ts';
import type { Environment } from '../memory/environment.ts';
import type { Occasion, SessionEvent, ToolCall } from '../memory/events.ts';
import { idOf } from '../memory/ids.ts';
import { LIMITS } from '../memory/limits.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import type { Settings } from '../memory/settings.ts';
import { type CallDigest, type Entry, type Finding, momentOf, type Step } from '../memory/steps.ts';
import { clip, clipStart, plainText } from '../memory/text.ts';
import { DAY_MS } from '../memory/time.ts';
import { redactEvent } from '../redact/event.ts';
import { isExcluded } from '../redact/exclusions.ts';
import { isPausedAt, type Pause, readPauses } from '../store/pauses.ts';
import { Places } from './place.ts';

/** How much of a prompt or response stays in its step, as context for the edits that follow. */
const SAID_LENGTH = 600;
const TASK_OUTPUT_LENGTH = 30_000;
/** A subagent's brief comes without its time, and may be this much older than its report. */
const BRIEF_AGE_MS = DAY_MS;

type Digested = Pick<Step, 'kind' | 'subject'> & Partial<Step> & Pick<Entry, 'message'>;

export class Intake {
  readonly places: Places;
  readonly #settings: Settings;
  readonly #environment: Environment;
  readonly #pauses: Pause[];

  constructor(settings: Settings, environment: Environment) {
    this.places = new Places(environment);
    this.#settings = settings;
    this.#environment = environment;
    this.#pauses = readPauses(environment.home);
  }

  /** At that time, or at any point between `since` and it. */
  isPaused({ at }: Occasion, since: string = at): boolean {
    return isPausedAt(this.#pauses, at, since);
  }

  isInExcludedProject(occasion: Occasion): boolean {
    return this.#excludes({ ...occasion, kind: 'prompt', text: '' });
  }

  /** Null for what is not to be captured. `commit` is known only to a hook, at the time. */
  admit(raw: SessionEvent, commit: string | null = null): Redacted<Entry> | null {
    if (this.isPaused(raw) || this.#excludes(raw)) return null;
    if ('text' in raw && raw.text.length > LIMITS.textLength) {
      throw new Error(`a ${raw.kind} is longer than ${LIMITS.textLength} characters`);
    }
    const event = redactEvent(raw);
    if ('text' in event && event.text.trim() === '') return null;

    const { message, ...digested } = this.#digest(event, raw);
    const { sessionId, agentId, host, source, at, tie, branch = null, folder } = event;
    const step: Step = {
      sessionId,
      agentId,
      moment: momentOf(at, tie),
      host,
      source,
      branch,
      commit,
      findings: [],
      ...digested,
    };
    return derivedFrom(event, { step, folder, message });
  }

  #excludes(event: SessionEvent): boolean {
    const { exclude } = this.#settings;
    if (exclude.projects.length + exclude.paths.length === 0) return false;
    return isExcluded(event, this.places.mainRootOf(event.folder), exclude, this.#environment.userHome);
  }

  #briefOf(event: SessionEvent & { kind: 'response' }): string | undefined {
    if (event.brief === undefined) return undefined;
    return this.isPaused(event, new Date(Date.parse(event.at) - BRIEF_AGE_MS).toISOString()) ? undefined : event.brief;
  }

  /** Ids are made from the raw event, so that they stay the same when the redaction rules change. */
  #digest(event: SessionEvent, raw: SessionEvent): Digested {
    const { sessionId, folder, cwd } = event;
    if (event.kind === 'task-end') {
      const ended = { ...event.outcome, output: clipStart(event.outcome.output, TASK_OUTPUT_LENGTH) };
      return { kind: 'task-end', subject: event.callId, ended };
    }
    if (event.kind === 'call') {
      const { call } = event;
      if (call.outcome.status === 'background') {
        const started = { call: { ...call, outcome: { ...call.outcome, output: '' } }, folder, cwd };
        return { kind: 'task-start', subject: call.id, started };
      }
      const digest = digestCall(sessionId, call, this.places.placeOf(event), (raw as typeof event).call);
      return { kind: 'call', subject: call.id, ...digest };
    }

    const { text } = event;
    const subject = idOf(event.kind, sessionId, (raw as typeof event).text);
    if (event.kind === 'prompt') return { kind: 'prompt', subject, said: clip(text, SAID_LENGTH), message: { text } };
    return {
      kind: 'response',
      subject,
      said: clipStart(text, SAID_LENGTH),
      origin: event.origin,
      // A subagent advises, and a plan is a decision only once it is approved.
      findings:
        event.origin === 'subagent' || event.origin === 'plan'
          ? []
          : identify(sessionId, subject, decisionsInResponse(text)),
      message: { text, uuid: event.messageUuid, brief: this.#briefOf(event) },
    };
  }
}

export function digestCall(
  sessionId: string,
  call: ToolCall,
  place: Place,
  raw: ToolCall = call,
): Pick<Step, keyof CallDigest> {
  const digest = classifyCall(call, place);
  const failure = digest.findings.find(({ scope }) => scope === 'project');
  if (failure && raw !== call) {
    const unmasked = classifyCall(
      { ...raw, outcome: { ...raw.outcome, output: plainText(raw.outcome.output) } },
      place,
    );
    failure.key = unmasked.findings.find(({ scope }) => scope === 'project')?.key ?? failure.key;
  }
  const findings = identify(sessionId, call.id, digest.findings);
  if (raw.action.type !== 'plan') return { ...digest, findings };
  const responseId = idOf('response', sessionId, raw.action.text.trim());
  return {
    ...digest,
    findings: findings.map((finding) => (finding.scope === 'call' ? { ...finding, responseId } : finding)),
  };
}

function identify(sessionId: string, subject: string, findings: Finding[]): Step['findings'] {
  return findings.map((finding) => {
    const { scope, key } = finding;
    // A failure's id depends on its project, which only the store knows. Until then its fingerprint stands in.
    const id = scope === 'project' ? key : idOf('observation', sessionId, scope === 'call' ? subject : '', key);
    return { ...finding, id };
  });
}
