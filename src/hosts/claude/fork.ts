import type { SessionEvent } from '../../memory/events.ts';
import type { ReaderState } from '../host.ts';
import { field, textField } from '../shape.ts';
import { isSynthetic } from './rows.ts';

/**
 * A fork's file begins with copies of its parent's rows, under its own session id. Handing their events back to the
 * parent gives the parent's records again, and no new ones. Only the model's rows are sure to name the parent, so
 * until the file's first reply of its own, a prompt waits for the reply that follows it.
 */
export class Fork {
  private readonly waiting: SessionEvent[] = [];
  private parent: string | undefined;
  private pastCopies: boolean;

  constructor(state: ReaderState | null) {
    this.pastCopies = state?.pastCopies === 1;
    this.parent = textField(state, 'parent');
  }

  attribute(row: unknown, events: SessionEvent[]): SessionEvent[] {
    if (this.pastCopies) return events;
    if (field(row, 'type') !== 'assistant' || isSynthetic(row)) {
      const next = this.waiting.length > 0 ? 0 : events.findIndex(({ kind }) => kind === 'prompt');
      if (next >= 0) this.waiting.push(...events.splice(next));
      return this.inherited(events);
    }
    this.parent = textField(row, 'requestSessionId') ?? textField(field(row, 'forkedFrom'), 'sessionId');
    this.pastCopies = this.parent === undefined;
    return this.inherited([...this.waiting.splice(0), ...events]);
  }

  finish(events: SessionEvent[]): SessionEvent[] {
    return [...this.waiting.splice(0), ...this.inherited(events)];
  }

  state(): ReaderState | null {
    return this.waiting.length > 0 ? null : { pastCopies: Number(this.pastCopies), parent: this.parent ?? null };
  }

  private inherited(events: SessionEvent[]): SessionEvent[] {
    const { parent } = this;
    return parent ? events.map((event) => ({ ...event, sessionId: parent })) : events;
  }
}
