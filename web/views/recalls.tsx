import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Recall } from '../../src/viewer/shapes.ts';
import { momentOf, quantity, sumOf } from '../format.ts';
import { Mention, When } from '../parts/cards.tsx';
import { Section } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { Advice } from '../parts/states.tsx';
import { linkToCard } from '../route.ts';

const FIRST_ROWS = 8;

export const OCCASIONS: Record<Recall['occasion'], string> = {
  'session-start': 'at the start of a session',
  compact: 'after compaction',
  prompt: 'for a prompt',
  failure: 'after a failure',
  'subagent-start': 'for a subagent',
};

export function RecalledCards({ recall: { cards, forgotten } }: { recall: Recall }): VNode {
  return (
    <>
      {cards.map((card) => (
        <Mention key={card.id} card={card} />
      ))}
      {forgotten > 0 && <Advice text={`${quantity(forgotten, 'memory', 'memories')} since forgotten`} />}
    </>
  );
}

export function Recalls({ recalls }: { recalls: Recall[] }): VNode {
  const [showsAll, showAll] = useState(false);
  const sizes = recalls.map(({ size }) => size);
  const average = recalls.length > 0 && `${quantity(Math.round(sumOf(sizes) / sizes.length), 'character')} on average`;
  return (
    <Section title="What the assistant was told" aside={average}>
      {recalls.length === 0 && (
        <Advice text="Nothing has been recalled yet. Run `jotkeep context` to see what the next session would be told." />
      )}
      <ol class="recalls">
        {recalls.slice(0, showsAll ? undefined : FIRST_ROWS).map((recall) => (
          <li>
            <details>
              <summary>
                <Icon name="next" />
                <span>
                  {quantity(recall.cards.length + recall.forgotten, 'memory', 'memories')} {OCCASIONS[recall.occasion]}
                </span>
                <When at={recall.at} format={momentOf} />
                <progress value={recall.size} max={Math.max(...sizes)} aria-hidden="true" />
                <span class="size">{quantity(recall.size, 'character')}</span>
              </summary>
              <RecalledCards recall={recall} />
              {recall.session && (
                <p class="advice">
                  In <a href={linkToCard(recall.session)}>{recall.session.title}</a>
                </p>
              )}
            </details>
          </li>
        ))}
      </ol>
      {!showsAll && recalls.length > FIRST_ROWS && (
        <button type="button" class="button more" onClick={() => showAll(true)}>
          Show the last {recalls.length}
        </button>
      )}
    </Section>
  );
}
