import type { Happening, Occasion, SessionEvent } from '../../memory/events.ts';
import { HeldTexts } from '../held-texts.ts';
import type { ReaderState, TranscriptReader } from '../host.ts';
import { Place } from '../place.ts';
import { RunningTasks } from '../running-tasks.ts';
import { promptsOf, responsesOf } from '../said.ts';
import { field, textField, textsOf } from '../shape.ts';
import { Fork } from './fork.ts';
import { backgroundTaskOf, isBareFeedback } from './outcomes.ts';
import { typedText } from './prompts.ts';
import { type Block, blocksOf, isFromHost, isSynthetic } from './rows.ts';
import { isHostsOwn, Sidechains, type Subagent } from './sidechains.ts';
import { readNotifications } from './tasks.ts';
import { readToolUse } from './tools.ts';

/** A row of the conversation, placed. */
interface Message {
  row: unknown;
  uuid?: string;
  blocks: Block[];
  occasion: Occasion;
  subagent?: Subagent;
}

const TURN_ENDS: readonly unknown[] = ['stop_hook_summary', 'turn_duration'];

export class ClaudeTranscript implements TranscriptReader {
  private readonly place: Place;
  private readonly tasks: RunningTasks;
  private readonly fork: Fork;
  private readonly texts = new HeldTexts();
  private readonly sidechains = new Sidechains();
  private readonly unanswered = new Map<string, { name: string; input?: unknown }>();
  /** A subagent's texts go with its brief, which the state may not hold. */
  private inSubagent = false;

  constructor(path: string, state: ReaderState | null) {
    this.place = new Place('claude', path, state);
    this.tasks = new RunningTasks(state);
    this.fork = new Fork(state);
  }

  read(row: unknown): SessionEvent[] {
    return this.fork.attribute(row, this.eventsOf(row));
  }

  finish(): SessionEvent[] {
    return this.fork.finish(this.texts.release('final'));
  }

  state(): ReaderState | null {
    if (this.unanswered.size > 0 || !this.texts.isEmpty || this.inSubagent) return null;
    const fork = this.fork.state();
    return fork && { ...fork, ...this.place.state(), ...this.tasks.state() };
  }

  private eventsOf(row: unknown): SessionEvent[] {
    switch (field(row, 'type')) {
      case 'user':
        return this.readUser(this.messageOf(row, field(field(row, 'message'), 'content')));
      case 'assistant':
        return this.readAssistant(this.messageOf(row, field(field(row, 'message'), 'content')));
      case 'attachment':
        return this.readAttachment(row, field(row, 'attachment'));
      case 'system':
        return TURN_ENDS.includes(field(row, 'subtype')) && !field(row, 'isSidechain') ? this.endTurn() : [];
      default:
        return [];
    }
  }

  private messageOf(row: unknown, content: unknown): Message {
    this.place.moveTo({
      sessionId: textField(row, 'sessionId'),
      cwd: textField(row, 'cwd'),
      branch: textField(row, 'gitBranch'),
      timestamp: textField(row, 'timestamp'),
    });
    const blocks = blocksOf(content);
    const occasion = this.place.occasion();
    const subagent = this.sidechains.subagentOf(row);
    if (subagent) occasion.agentId = subagent.id;
    this.inSubagent = subagent !== undefined;
    return { row, uuid: textField(row, 'uuid'), blocks, occasion, subagent };
  }

  private endTurn(): SessionEvent[] {
    this.unanswered.clear();
    return this.texts.release('final');
  }

  private readUser(message: Message): SessionEvent[] {
    const { row, blocks, subagent } = message;
    const results = blocks.filter((block) => block.type === 'tool_result');
    const happenings = [
      ...results.flatMap((result) => this.readResult(message, result)),
      ...this.readWords(message, row),
    ];
    if (subagent) return placed(message, happenings);
    // The host also writes rows of its own between a call and its result.
    if (results.length === 0 && !isFromHost(row)) this.unanswered.clear();
    const before = this.texts.release(this.unanswered.size + results.length > 0 ? 'mid_turn' : 'final');
    return [...before, ...placed(message, happenings)];
  }

  /** What is typed, or reported, while the model works is handed to it as an attachment. */
  private readAttachment(row: unknown, attachment: unknown): SessionEvent[] {
    if (field(attachment, 'type') !== 'queued_command') return [];
    const message = this.messageOf(row, field(attachment, 'prompt'));
    return placed(message, this.readWords(message, attachment));
  }

  private readWords({ blocks, subagent }: Message, source: unknown): Happening[] {
    const texts = textsOf(blocks);
    const reported = texts.flatMap((text) => readNotifications(text, this.tasks.callOf));
    const typed = isFromHost(source) ? '' : texts.map(typedText).filter(Boolean).join('\n');
    if (!subagent) return [...reported, ...promptsOf(typed)];
    if (typed) subagent.brief = typed;
    return reported;
  }

  private readResult({ row, subagent }: Message, block: Block & { type: 'tool_result' }): Happening[] {
    const id = block.tool_use_id;
    const call = this.unanswered.get(id);
    if (!call) return [];
    this.unanswered.delete(id);
    const failed = block.is_error === true;
    const text = textsOf(block.content).join('\n');
    const isFeedback = failed && !subagent && isBareFeedback(text, textField(row, 'version'));
    const use = {
      id,
      tool: call.name,
      input: call.input,
      result: failed ? undefined : (field(row, 'toolUseResult') ?? undefined),
      text,
      failed,
      refused: isFeedback || textField(row, 'toolDenialKind') !== undefined,
      feedback: isFeedback ? text : undefined,
      inSubagent: subagent !== undefined,
    };
    const taskId = backgroundTaskOf(use);
    if (taskId) this.tasks.add(taskId, id);
    const proposed = proposedPlan(call);
    return readToolUse(use, this.tasks.callOf).filter((each) => each.kind !== 'response' || each.text !== proposed);
  }

  private readAssistant(message: Message): SessionEvent[] {
    const { row, uuid: messageUuid, occasion, subagent } = message;
    const stopReason = field(field(row, 'message'), 'stop_reason');
    const events = (isSynthetic(row) ? [] : message.blocks).flatMap((block) => {
      if (block.type === 'tool_use') {
        this.unanswered.set(block.id, block);
        // A plan is worth keeping even if the user never answers.
        const plan = responsesOf(proposedPlan(block), subagent ? 'subagent' : 'plan', { messageUuid });
        return [...this.texts.release('mid_turn'), ...placed(message, plan)];
      }
      if (block.type !== 'text') return [];
      if (subagent) return placed(message, responsesOf(block.text, 'subagent', { messageUuid, brief: subagent.brief }));
      this.texts.hold(occasion, block.text, messageUuid);
      return [];
    });
    // Most versions leave the reason empty, and then only the next row tells.
    const isLast = stopReason === 'end_turn' && message.blocks.some(({ type }) => type === 'text');
    return isLast && !subagent ? [...events, ...this.endTurn()] : events;
  }
}

function proposedPlan({ name, input }: { name: string; input?: unknown }): string | undefined {
  return name === 'ExitPlanMode' ? textField(input, 'plan')?.trim() : undefined;
}

function placed({ occasion, subagent }: Message, happenings: Happening[]): SessionEvent[] {
  return subagent && isHostsOwn(subagent) ? [] : happenings.map((happening) => ({ ...occasion, ...happening }));
}
