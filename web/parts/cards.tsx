/** The ways in which one record is named from elsewhere. */

import type { ComponentChild, VNode } from 'preact';
import type { Card } from '../../src/viewer/shapes.ts';
import { momentOf, quantity, whenOf } from '../format.ts';
import { linkToCard } from '../route.ts';
import { useForeignProject } from '../scope.ts';
import { CATEGORIES, iconOf, toneOf } from './categories.ts';
import { Icon } from './icon.tsx';

export function When({ at, format = whenOf }: { at: string; format?: (at: string) => string }): VNode {
  return (
    <time dateTime={at} title={momentOf(at)}>
      {format(at)}
    </time>
  );
}

export function Label({ card }: { card: Card }): VNode {
  return (
    <span class={`label ${toneOf(card)}`}>
      <Icon name={iconOf(card)} />
      <span>{card.label}</span>
    </span>
  );
}

export function Mention({ card }: { card: Card }): VNode {
  return (
    <a class="mention" href={linkToCard(card)}>
      <span class={toneOf(card)} title={card.label}>
        <Icon name={iconOf(card)} />
      </span>
      <bdi>{card.title}</bdi>
    </a>
  );
}

interface RowProps {
  card: Card;
  href: string;
  selected?: boolean;
  /** In a list of one kind of record, saying the kind adds nothing. */
  labelled?: boolean;
  /** A list is one stop for the Tab key, and the arrows move within it. */
  tabIndex?: number;
}

export function Row({ card, href, selected, labelled, tabIndex }: RowProps): VNode {
  const project = useForeignProject(card.project);
  // A record with no title of its own goes by its text, which a search's snippet would only repeat.
  const isUntitled = card.highlights !== undefined && ['prompt', 'note', 'session'].includes(card.category);
  return (
    <a class="row" href={href} aria-current={selected || undefined} tabIndex={tabIndex}>
      <span class="row-title" dir="auto">
        {isUntitled ? marked(card) : card.title}
      </span>
      {card.snippet && !isUntitled && (
        <span class="row-snippet" dir="auto">
          {marked(card)}
        </span>
      )}
      <span class="row-facts">
        {labelled && <Label card={card} />}
        {card.superseded && <span class="caution">superseded</span>}
        {(card.recurrence ?? 0) > 1 && <span>{quantity(card.recurrence ?? 0, 'time')}</span>}
        <When at={card.at} />
        {(project ?? card.branch) && (
          <span class="row-place">
            <Icon name={project ? 'folder' : 'branch'} />
            {project ?? card.branch}
          </span>
        )}
      </span>
    </a>
  );
}

function marked({ snippet, category, highlights = [] }: Card): ComponentChild[] {
  // A passage of an answer is cut from its source, and reads better without the commonest of Markdown's signs.
  const between = (start = 0, end?: number): string =>
    CATEGORIES[category].section === 'answers'
      ? snippet.slice(start, end).replace(/\*\*|`+|#{2,} /g, '')
      : snippet.slice(start, end);
  const parts = highlights.flatMap(([start, end], index) => [
    between(highlights[index - 1]?.[1], start),
    <mark>{snippet.slice(start, end)}</mark>,
  ]);
  return [...parts, between(highlights.at(-1)?.[1])];
}
