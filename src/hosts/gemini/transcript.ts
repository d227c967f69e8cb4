import * as v from 'valibot';
import type { SessionEvent } from '../../memory/events.ts';
import { HeldTexts } from '../held-texts.ts';
import type { ReaderState, TranscriptReader } from '../host.ts';
import { Place } from '../place.ts';
import { promptsOf, responsesOf } from '../said.ts';
import { field, listField, maybeText, shape, textField } from '../shape.ts';
import { parentSessionOf, projectFolder } from './files.ts';
import { textOf, typedText } from './messages.ts';
import { endingOf, readToolUse } from './tools.ts';

const header = shape(() =>
  v.object({ sessionId: v.string(), projectHash: v.string(), startTime: maybeText(), kind: maybeText() }),
);
const message = shape(() =>
  v.object({
    id: v.string(),
    timestamp: maybeText(),
    content: v.unknown(),
    toolCalls: v.optional(v.array(v.unknown())),
  }),
);
const recordedCall = shape(() => v.object({ id: v.string(), name: v.string(), timestamp: maybeText() }));

const PATH_ARGUMENTS: readonly string[] = ['file_path', 'absolute_path', 'dir_path', 'path'];

/**
 * A file is a header and then messages, each written again whenever it grows. Rows that start with `$` only amend what
 * the model will be shown. An older file is one document: the header, with the messages inside it.
 */
export class GeminiTranscript implements TranscriptReader {
  private readonly path: string;
  private readonly place: Place;
  private readonly texts = new HeldTexts();
  private brief: string | undefined;
  /** The model's newest message, and which of its calls have been told of. */
  private latest: { id: string; told: Set<string> } | undefined;
  private callsToCome = false;

  constructor(path: string, state: ReaderState | null) {
    this.path = path;
    this.place = new Place('gemini', path, state);
  }

  read(row: unknown): SessionEvent[] {
    if (field(row, 'projectHash') === undefined) return this.readMessage(row);
    const { sessionId, projectHash, startTime, kind } = header.parse(row);
    const messages = listField(row, 'messages');
    this.place.moveTo({
      ...(kind === 'subagent' ? { sessionId: parentSessionOf(this.path), agentId: sessionId } : { sessionId }),
      cwd: projectFolder(this.path, projectHash, messages.flatMap(touchedPaths)),
      timestamp: startTime,
    });
    // One bad message must not cost the whole document.
    return messages.filter(message.match).flatMap((each) => this.readMessage(each));
  }

  finish(): SessionEvent[] {
    return this.texts.release('final');
  }

  state(): ReaderState | null {
    if (this.callsToCome || !this.texts.isEmpty || this.brief !== undefined) return null;
    return this.place.state();
  }

  private readMessage(row: unknown): SessionEvent[] {
    const type = field(row, 'type');
    if (type !== 'user' && type !== 'gemini') return [];
    // What the host wrote in the model's place, or copied in compressing the history.
    if (type === 'gemini' && Array.isArray(field(row, 'content')) && !field(row, 'model')) return [];
    const { id, timestamp, content, toolCalls = [] } = message.parse(row);
    this.place.moveTo({ timestamp });
    this.callsToCome = toolCalls.some((call) => !endingOf(call));
    if (type === 'user') return this.readPrompt(typedText(textOf(content)));

    const events = id === this.latest?.id ? [] : this.readText(id, textOf(content));
    if (toolCalls.length === 0) return events;
    return [...events, ...this.texts.release('mid_turn'), ...toolCalls.flatMap((call) => this.readCall(call))];
  }

  private readPrompt(typed: string): SessionEvent[] {
    if (typed.trim() === '') return [];
    if (!this.place.inSubagent) return [...this.finish(), ...this.place.events(promptsOf(typed))];
    this.brief ??= typed.trim();
    return [];
  }

  private readText(id: string, text: string): SessionEvent[] {
    this.latest = { id, told: new Set() };
    if (this.place.inSubagent)
      return this.place.events(responsesOf(text, 'subagent', { messageUuid: id, brief: this.brief }));
    if (text.trim() !== '') this.texts.hold(this.place.occasion(), text, id);
    return [];
  }

  private readCall(call: unknown): SessionEvent[] {
    const [recorded, status] = [recordedCall.match(call), endingOf(call)];
    if (!recorded || !status || this.latest?.told.has(recorded.id)) return [];
    const { id, name: tool, timestamp } = recorded;
    this.latest?.told.add(id);
    this.place.moveTo({ timestamp });
    const response = field(field(listField(call, 'result')[0], 'functionResponse'), 'response');
    const text = textField(response, 'error') ?? textField(response, 'output') ?? '';
    const [input, display] = [field(call, 'args'), field(call, 'resultDisplay')];
    return this.place.events(readToolUse({ id, tool, input, status, text, display }, this.place.occasion().cwd));
  }
}

function touchedPaths(message: unknown): string[] {
  return listField(message, 'toolCalls').flatMap((call) =>
    PATH_ARGUMENTS.flatMap((name) => textField(field(call, 'args'), name) ?? []),
  );
}
