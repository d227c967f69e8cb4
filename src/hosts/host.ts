import type { Environment } from '../memory/environment.ts';
import type { Occasion, SessionEvent } from '../memory/events.ts';
import type { HostName } from '../memory/records.ts';

/** Why a hook was called. */
export type Trigger =
  | { type: 'session-start'; source: 'startup' | 'resume' | 'clear' | 'compact' | 'fork' }
  | { type: 'prompt' }
  /** `bare` is `/dump`, which may be the user's own command, as opposed to `/jotkeep:dump`. */
  | { type: 'dump'; title: string | null; bare: boolean }
  | { type: 'tool' }
  | { type: 'stop' }
  | { type: 'subagent-start' }
  | { type: 'subagent-stop' }
  | { type: 'compact' }
  | { type: 'session-end' };

/** One hook payload, in terms that no longer depend on the host. */
export interface HookCall {
  /** The host's own name for the event. */
  eventName: string;
  trigger: Trigger;
  occasion: Occasion;
  events: SessionEvent[];
  /** The session's transcript, or the subagent's when one has stopped. Null when the host keeps none. */
  transcript: string | null;
}

export interface HookReply {
  /** For the user. */
  notice?: string;
  /** For the model. */
  context?: string;
  /** Answers `/dump` in place of the model. */
  answer?: string;
}

/** What a reader needs in order to go on from the middle of a file. It is stored, so it holds no conversation text. */
export type ReaderState = Record<string, string | number | null>;

/** Turns a transcript's rows, given in order, into events. */
export interface TranscriptReader {
  /** Throws on a malformed row of a known type. Rows of other types yield nothing. */
  read(row: unknown): SessionEvent[];
  /** The events still held back at the end of the file, such as a last text that no row has followed. */
  finish(): SessionEvent[];
  /** Null while something is held back: reading cannot be resumed after this row. */
  state(): ReaderState | null;
}

export interface Host {
  name: HostName;
  /** Set where a session's start cannot carry context, so that its first prompt has to. */
  briefsAtFirstPrompt?: boolean;
  /** Null for an event that is of no interest. Throws on a malformed payload. `at` is the stamp of its receipt. */
  readPayload(payload: unknown, at: string, environment: Environment): HookCall | null;
  /** The JSON to print, if any. Leaves out what the event cannot safely carry, such as context on a stop. */
  writeReply(call: HookCall, reply: HookReply): object | null;
  /** Whether this row, or whole JSON document, can only come from this host's transcripts. */
  recognises(row: unknown): boolean;
  openTranscript(path: string, state: ReaderState | null): TranscriptReader;
  /** Where the host keeps its history. */
  historyFolder(environment: Environment): string;
}
