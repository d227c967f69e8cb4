import type { Occasion, SessionEvent } from '../memory/events.ts';
import { responsesOf } from './said.ts';

/** Texts of the model's whose origin only a later row can tell: a tool call, or the end of the turn. */
export class HeldTexts {
  private readonly held: { occasion: Occasion; text: string; messageUuid?: string }[] = [];

  get isEmpty(): boolean {
    return this.held.length === 0;
  }

  hold(occasion: Occasion, text: string, messageUuid?: string): void {
    this.held.push({ occasion, text, messageUuid });
  }

  release(origin: 'mid_turn' | 'final'): SessionEvent[] {
    return this.held
      .splice(0)
      .flatMap(({ occasion, text, messageUuid }) =>
        responsesOf(text, origin, { messageUuid }).map((response) => ({ ...occasion, ...response })),
      );
  }
}
