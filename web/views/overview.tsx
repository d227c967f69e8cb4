import type { VNode } from 'preact';
import type { Overview } from '../../src/viewer/shapes.ts';
import { useApi } from '../api.ts';
import { quantity } from '../format.ts';
import { Label, Row, When } from '../parts/cards.tsx';
import { toneOf } from '../parts/categories.ts';
import { Section } from '../parts/controls.tsx';
import { Advice, Empty, Fault } from '../parts/states.tsx';
import { linkTo, linkToCard, withQuery } from '../route.ts';
import { useScope } from '../scope.ts';
import { ActivityChart, Sparkline } from './charts.tsx';
import { Recalls } from './recalls.tsx';

export function OverviewPage(): VNode | null {
  const { projects, project } = useScope();
  const { data, refusal } = useApi<Overview>(withQuery('overview', { project }));
  const known = projects.find(({ id }) => id === project);
  if (!data) return refusal ? <Fault refusal={refusal} /> : null;
  if (project === null ? projects.length === 0 : !known) {
    return (
      <Empty
        icon="bookmark"
        title="Nothing is remembered here yet"
        advice="Run `jotkeep install` to keep what your next sessions learn, and `jotkeep import` to bring in the ones that you have already had."
      />
    );
  }
  return (
    <div class="overview" tabIndex={-1}>
      <h1>{known?.name ?? 'All projects'}</h1>
      <p class="facts">{known ? known.folder : quantity(projects.length, 'project')}</p>
      <Totals counts={data.counts} />
      <ActivityChart days={data.days} activity={data.activity} />
      <div class="halves">
        <Section title="Latest answers" aside={<a href={linkTo('answers')}>All answers</a>}>
          {data.answers.length === 0 && <Advice text="None is saved yet. Type `/dump` in a session to save one." />}
          {data.answers.map((card) => (
            <Row key={card.id} card={{ ...card, snippet: '' }} href={linkToCard(card)} />
          ))}
        </Section>
        <Recurring recurring={data.recurring} />
      </div>
      <Recalls recalls={data.recalls} />
    </div>
  );
}

function Totals({ counts }: Pick<Overview, 'counts'>): VNode {
  const { save = 0, session = 0, decision = 0, note = 0, resolved = 0, open = 0 } = counts;
  const totals: [name: string, count: number, href: string][] = [
    ['Saved answers', save, linkTo('answers')],
    ['Sessions', session, linkTo('sessions')],
    ['Decisions and notes', decision + note, linkTo('decisions')],
    ['Failures resolved', resolved, linkTo('failures', undefined, { show: 'resolved' })],
    ['Failures open', open, linkTo('failures', undefined, { show: 'open' })],
  ];
  return (
    <div class="totals">
      {totals.map(([name, count, href]) => (
        <a key={name} href={href}>
          <b>{count.toLocaleString()}</b> {name}
        </a>
      ))}
    </div>
  );
}

function Recurring({ recurring }: Pick<Overview, 'recurring'>): VNode {
  const peak = Math.max(1, ...recurring.flatMap(({ byDay }) => byDay));
  return (
    <Section title="Recurring failures" aside={<a href={linkTo('failures')}>All failures</a>}>
      {recurring.length === 0 && (
        <Advice text="No failure has come back in these days. Any that does is charted here." />
      )}
      {recurring.map(({ card, byDay }) => (
        <a key={card.id} class="row recurring" href={linkToCard(card)}>
          <span class="row-title">{card.title}</span>
          <span class="row-facts">
            <Label card={card} />
            <span>{quantity(card.recurrence ?? 0, 'time')}</span>
            <When at={card.at} />
          </span>
          <span class={`trend ${toneOf(card)}`}>
            <Sparkline byDay={byDay} peak={peak} />
          </span>
        </a>
      ))}
    </Section>
  );
}
