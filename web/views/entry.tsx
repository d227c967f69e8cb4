/** One thing that happened in a session. */

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { TimelineEntry } from '../../src/viewer/shapes.ts';
import { clockOf, quantity } from '../format.ts';
import { Mention, When } from '../parts/cards.tsx';
import { iconOf, isEdit, toneOf } from '../parts/categories.ts';
import { Icon, type IconName } from '../parts/icon.tsx';
import { linkToCard } from '../route.ts';
import { Output } from '../text/code.tsx';
import { Markdown } from '../text/markdown.tsx';
import { Decision } from './decision.tsx';
import { Edit } from './observation.tsx';
import { PlanItems, Progress } from './plan.tsx';
import { OCCASIONS, RecalledCards } from './recalls.tsx';

interface Look {
  icon: IconName;
  tone: string;
  heading: ComponentChildren;
  body?: ComponentChildren;
  /** Whether the body waits behind the heading until asked for. */
  folded?: boolean;
}

export function Entry({ entry, isTarget }: { entry: TimelineEntry; isTarget: boolean }): VNode {
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isTarget) element.current?.scrollIntoView({ block: 'start' });
  }, [isTarget]);
  const { icon, tone, heading, body, folded } = lookOf(entry);
  const time = <When at={entry.at} format={clockOf} />;
  const Head = folded ? 'summary' : 'div';
  const content = (
    <>
      <Head class="entry-head">
        {heading}
        {folded && <Icon name="next" />}
        {time}
      </Head>
      {body}
    </>
  );
  return (
    <li class="entry" ref={element} aria-current={isTarget || undefined}>
      <span class={`marker ${tone}`}>
        <Icon name={icon} />
      </span>
      {folded ? <details>{content}</details> : <div>{content}</div>}
    </li>
  );
}

function lookOf(entry: TimelineEntry): Look {
  switch (entry.type) {
    case 'reads': {
      const { cards } = entry;
      if (cards.length === 1 && cards[0]) {
        return {
          icon: 'file',
          tone: 'plain',
          heading: (
            <a class="plain" href={linkToCard(cards[0])}>
              {cards[0].title}
            </a>
          ),
        };
      }
      const heading = <span class="plain">{cards.length.toLocaleString()} reads and searches</span>;
      return { icon: 'file', tone: 'plain', heading, body: cards.map((card) => <Mention card={card} />), folded: true };
    }
    case 'plan': {
      const heading = [<b>Plan</b>, <Progress done={entry.done} total={entry.total} />];
      return { icon: 'plan', tone: 'plain', heading, body: <PlanItems items={entry.changed} /> };
    }
    case 'recall': {
      const { occasion, size } = entry.recall;
      const heading = [<b>Recalled {OCCASIONS[occasion]}</b>, <span class="plain">{quantity(size, 'character')}</span>];
      return { icon: 'recall', tone: 'kept', heading, body: <RecalledCards recall={entry.recall} /> };
    }
    default:
      return lookOfRecord(entry);
  }
}

function lookOfRecord({
  card,
  text,
  cut,
  files,
  command,
  aside,
  again,
}: Extract<TimelineEntry, { type: 'record' }>): Look {
  const [icon, tone, href] = [iconOf(card), aside ? 'plain' : toneOf(card), linkToCard(card)];
  const named = (name: string): VNode => (
    <a href={href}>
      <b>{name}</b>
    </a>
  );
  const rest = cut && (
    <a class="rest" href={href}>
      Read all of it
    </a>
  );
  const heading = [
    <a href={href} dir="auto">
      {card.title}
    </a>,
    <span class={`tag ${tone}`}>{card.label}</span>,
  ];

  if (card.category === 'prompt') {
    const body = (
      <div class="said">
        <p class="verbatim" dir="auto">
          {text}
        </p>
        {rest}
      </div>
    );
    return { icon, tone: 'speaker', heading: named(card.author ?? 'You'), body };
  }
  if (card.category === 'response' && aside) {
    return {
      icon,
      tone,
      heading: (
        <a class="plain" href={href} dir="auto">
          {card.snippet || card.title}
        </a>
      ),
    };
  }
  if (card.category === 'response' || card.category === 'saved') {
    return {
      icon,
      tone,
      heading: card.category === 'saved' ? heading : named(card.label === 'answer' ? 'Assistant' : 'Subagent'),
      body: [<Markdown text={text} title={card.category === 'saved' ? card.title : undefined} />, rest],
    };
  }
  if (isEdit(card)) return { icon, tone, heading, body: <Edit diff={text} files={files} command={command} /> };
  if (card.category === 'decision') return { icon, tone, heading, body: <Decision detail={text} /> };
  if (card.category === 'note') return { icon, tone, heading: named('Note'), body: [<Markdown text={text} />, rest] };
  if (card.category === 'failed_attempt' && !aside && !again) {
    return { icon, tone: 'bad', heading, body: <Output command={command} text={text} /> };
  }
  const body = [
    <Output command={command} text={text} />,
    <a class="rest" href={href}>
      Open the record
    </a>,
  ];
  const summary = (
    <span class={aside ? 'plain' : undefined}>
      {again && 'Again: '}
      {card.title}
    </span>
  );
  return { icon, tone: again && !aside ? 'bad' : tone, heading: summary, body, folded: true };
}
