import * as v from 'valibot';
import type { Happening, SessionEvent } from '../../memory/events.ts';
import { called, workingFolder } from '../calls.ts';
import { HeldTexts } from '../held-texts.ts';
import type { ReaderState, TranscriptReader } from '../host.ts';
import { Place } from '../place.ts';
import { RunningTasks } from '../running-tasks.ts';
import { promptsOf, responsesOf } from '../said.ts';
import { field, jsonIn, maybeText, shape, textField, textsOf } from '../shape.ts';
import { callOfItem, folderOfItem } from './items.ts';
import { readableReport, typedText } from './messages.ts';
import { readSessionMeta, startTurn, storedThread, type Thread } from './thread.ts';
import { outcomeOf, toolCall } from './tools.ts';

const messageEvent = shape(() => v.object({ message: v.string() }));
const callOutput = shape(() => v.object({ call_id: v.string(), output: v.unknown() }));
const callRequest = shape(() =>
  v.object({
    call_id: v.string(),
    name: v.string(),
    namespace: maybeText(),
    arguments: maybeText(),
    input: maybeText(),
  }),
);

/** Words are read from the `event_msg` rows, which are what the user saw. The model's copy has the host's additions. */
export class CodexTranscript implements TranscriptReader {
  private readonly place: Place;
  private readonly processes: RunningTasks;
  private readonly texts = new HeldTexts();
  private readonly unanswered = new Map<string, { tool: string; input: unknown }>();
  private thread: Thread | undefined;
  private brief: string | undefined;

  constructor(path: string, state: ReaderState | null) {
    this.place = new Place('codex', path, state);
    this.processes = new RunningTasks(state);
    this.thread = storedThread(state);
  }

  read(row: unknown): SessionEvent[] {
    const [type, payload] = [field(row, 'type'), field(row, 'payload')];
    this.place.moveTo({ timestamp: textField(row, 'timestamp') });
    // A second one is a copy of the parent's.
    if (type === 'session_meta' && !this.thread) {
      const { thread, ...whereabouts } = readSessionMeta(payload);
      this.thread = thread;
      this.place.moveTo({ ...whereabouts, agentId: thread.role === 'main' ? undefined : thread.threadId });
    }
    if (this.thread && field(payload, 'type') === 'task_started') startTurn(this.thread, textField(payload, 'turn_id'));
    if (this.thread?.role === 'host' || this.thread?.history === 'copying') return [];
    if (type === 'turn_context') this.place.moveTo({ cwd: textField(payload, 'cwd') });
    if (type === 'event_msg') return this.readEvent(payload);
    return type === 'response_item' ? this.readModelItem(payload) : [];
  }

  finish(): SessionEvent[] {
    return this.texts.release('final');
  }

  state(): ReaderState | null {
    if (this.unanswered.size > 0 || !this.texts.isEmpty || this.brief !== undefined) return null;
    return { ...this.thread, ...this.place.state(), ...this.processes.state() };
  }

  private readEvent(event: unknown): SessionEvent[] {
    switch (field(event, 'type')) {
      case 'user_message':
        return this.readPrompt(messageEvent.parse(event).message);
      case 'agent_message':
        return this.readText(messageEvent.parse(event).message, event);
      case 'item_completed':
        return this.readItem(field(event, 'item'));
      case 'task_complete':
      case 'turn_aborted':
        this.unanswered.clear();
        this.brief = undefined;
        return this.finish();
      default:
        return [];
    }
  }

  private readItem(item: unknown): SessionEvent[] {
    const type = field(item, 'type');
    if (type === 'UserMessage') return this.readPrompt(textsOf(field(item, 'content')).join(''));
    if (type === 'AgentMessage') return this.readText(textsOf(field(item, 'content')).join(''), item);
    if (type === 'Plan') return this.place.events(responsesOf(textField(item, 'text'), 'plan'));
    const call = callOfItem(item);
    if (!call) return [];
    this.unanswered.delete(call.id);
    return this.place.events([called(call, folderOfItem(item))]);
  }

  private readPrompt(message: string): SessionEvent[] {
    const typed = typedText(message);
    if (!this.place.inSubagent) return [...this.finish(), ...this.place.events(promptsOf(typed))];
    this.brief = typed;
    return [];
  }

  private readText(text: string, source: unknown): SessionEvent[] {
    const messageUuid = textField(source, 'id');
    if (this.place.inSubagent) {
      return this.place.events(responsesOf(readableReport(text), 'subagent', { messageUuid, brief: this.brief }));
    }
    this.texts.hold(this.place.occasion(), text, messageUuid);
    // Not every model says which it is.
    const phase = field(source, 'phase');
    return phase ? this.texts.release(phase === 'commentary' ? 'mid_turn' : 'final') : [];
  }

  private readModelItem(item: unknown): SessionEvent[] {
    const type = field(item, 'type');
    if (type === 'function_call_output' || type === 'custom_tool_call_output')
      return this.place.events(this.readOutput(item));
    if (type !== 'function_call' && type !== 'custom_tool_call') return [];
    const { call_id, name, namespace, input, arguments: json = '' } = callRequest.parse(item);
    const tool = namespace?.startsWith('mcp__') ? `${namespace.replace(/__$/, '')}__${name}` : name;
    this.unanswered.set(call_id, { tool, input: input ?? jsonIn(json) });
    return this.texts.release('mid_turn');
  }

  /** For a call that no item has told of: any in an older file, and one that never ran. */
  private readOutput(item: unknown): Happening[] {
    const { call_id: id, output } = callOutput.parse(item);
    const request = this.unanswered.get(id);
    if (!request) return [];
    this.unanswered.delete(id);
    const { processId, ...outcome } = outcomeOf(output);
    if (request.tool === 'write_stdin') {
      const callId = this.processes.callOf(String(field(request.input, 'session_id')));
      const ended = outcome.status === 'ok' || outcome.exitCode !== undefined;
      return callId && ended ? [{ kind: 'task-end', callId, outcome }] : [];
    }
    if (processId && this.thread?.format === 'items') return [];
    if (processId) this.processes.add(processId, id);
    const call = toolCall(id, request.tool, request.input, outcome);
    // The calls that a script made have their own items.
    if (call.tool === 'exec' && call.outcome.status === 'ok') return [];
    return [called(call, workingFolder(this.place.occasion().cwd, textField(request.input, 'workdir')))];
  }
}
