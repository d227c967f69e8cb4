/** Plays the story, and prints what the hooks really stored and said. */

import { setTimeout } from 'node:timers/promises';
import type { ObservationRecord } from '../../memory/records.ts';
import { listFailures, listRecords } from '../../store/browse.ts';
import type { Searchable } from '../../store/search-text.ts';
import type { Store } from '../../store/store.ts';
import { inertText } from '../terminal/inert.ts';
import type { Style, Terminal } from '../terminal/terminal.ts';
import { fit, hang, pad, wrap } from '../terminal/width.ts';
import { indented } from '../views/excerpt.ts';
import { label } from '../views/label.ts';
import { recordTable } from '../views/listing.ts';
import type { Beat, Scene } from './beats.ts';
import { Recording } from './recording.ts';
import type { HookOutput, Stage } from './stage.ts';
import { FIRST_SESSION, SECOND_SESSION } from './story.ts';

/** Slow enough for the eye to follow, on a screen. */
const PACE_MS = 220;
const CAPTION_WIDTH = 36;
/** From here on, what was stored fits beside the call. */
const ONE_LINE_WIDTH = 76;

export class Play {
  readonly #stage: Stage;
  readonly #store: Store;
  readonly #out: Terminal;
  /** What has been shown of each observation, so that only news is. */
  readonly #shown = new Map<string, string>();

  constructor(stage: Stage, store: Store, out: Terminal) {
    this.#stage = stage;
    this.#store = store;
    this.#out = out;
  }

  async run(): Promise<void> {
    const [out, store] = [this.#out, this.#store];
    await this.#heading('1. Three days ago, a session tracks down a bug');
    await this.#session(FIRST_SESSION);

    await this.#heading('2. What jotkeep kept of it, with no model call');
    const lessons = listRecords(store, {
      project: null,
      kinds: ['response', 'observation'],
      types: ['save', 'decision'],
      limit: 9,
    });
    const failures = listFailures(store, { project: null, limit: 9 });
    out.print(indented(recordTable(out, [...lessons, ...failures] as Searchable[])));

    await this.#heading('3. Today, a new session runs into the same failure');
    await this.#session(SECOND_SESSION);
  }

  async #session(scene: Scene): Promise<void> {
    const recording = new Recording(scene, this.#stage.environment);
    this.#reply(
      await this.#stage.hook(recording.payload('SessionStart', { source: 'startup' })),
      'At its start, the model is told',
    );
    for (const beat of scene.beats) {
      const payload = recording.record(beat);
      if (!payload) continue;
      const [output] = await Promise.all([this.#stage.hook(payload), this.#pause(1)]);
      this.#out.print(indented(this.#beatLines(beat)));
      this.#reply(output, 'Before its next step, the model is told');
    }
    await this.#stage.hook(recording.payload('SessionEnd', { reason: 'other' }));
    this.#news();
  }

  #beatLines(beat: Beat): string[] {
    const out = this.#out;
    if (beat.type === 'prompt') return out.paragraph(beat.text, out.paint('dim', '> '), 'italic');
    if (beat.type !== 'call') return [`● ${fit(`Answer: ${beat.text.match(/\w.*/)?.[0]}`, out.width - 4)}`];
    const mark = beat.error === undefined ? '●' : out.paint('red', '✗');
    const caption = fit(beat.caption, out.width - 4);
    const news = this.#news().join(out.paint('dim', ', '));
    if (news === '') return [`${mark} ${caption}`];
    const arrow = out.paint('dim', '→ ');
    const line = `${mark} ${pad(caption, CAPTION_WIDTH)} ${arrow}${news}`;
    return out.proseWidth >= ONE_LINE_WIDTH
      ? [line]
      : [`${mark} ${caption}`, ...hang(`  ${arrow}`, wrap(news, out.proseWidth - 4))];
  }

  /** The observations that the last hook added or changed. */
  #news(): string[] {
    const filter = { project: null, kinds: ['observation' as const], limit: 99 };
    const observations = (listRecords(this.#store, filter) as ObservationRecord[]).sort(
      (a, b) => a.importance - b.importance,
    );
    return observations.flatMap((observation) => {
      const { text, style } = label(observation);
      const { id, status, recurrence } = observation;
      const words = status === 'open' && recurrence > 1 ? `same failure (×${recurrence})` : text;
      if (this.#shown.get(id) === words) return [];
      this.#shown.set(id, words);
      return this.#out.paint(style, words);
    });
  }

  #reply({ systemMessage, hookSpecificOutput }: HookOutput, lead: string): void {
    const out = this.#out;
    if (systemMessage) out.print(out.paragraph(systemMessage, '    ', 'cyan'));
    const context = hookSpecificOutput?.additionalContext;
    if (!context) return;
    // The frame that marks it as quoted data is the same every time: two lines before, and one after.
    const lines = inertText(context).split('\n').slice(2, -1);
    const bar = out.paint('cyan', '  │ ');
    const quoted = lines.flatMap((line) => {
      const [, margin = '', text = ''] = line.match(/^(- | *)(.*)/) ?? [];
      return hang(
        margin,
        wrap(text, out.proseWidth - 4).map((part) => out.paint(styleOf(text), part)),
      );
    });
    out.print([...indented(out.prose(`${lead}:`, 'cyan')), ...quoted.map((line) => bar + line), '']);
  }

  async #heading(text: string): Promise<void> {
    await this.#pause(2);
    this.#out.print(['', ...this.#out.prose(text, 'bold'), '']);
  }

  #pause(beats: number): Promise<void> {
    return setTimeout(this.#out.isLive ? beats * PACE_MS : 0);
  }
}

function styleOf(line: string): Style | undefined {
  return line.startsWith('Fixed by') ? 'green' : line.startsWith('Did not work') ? 'red' : undefined;
}
