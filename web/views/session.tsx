import type { ComponentChildren, VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Mention } from '../../src/memory/records.ts';
import type { Timeline, TimelineEntry } from '../../src/viewer/shapes.ts';
import { useApi } from '../api.ts';
import { quantity } from '../format.ts';
import { isEdit } from '../parts/categories.ts';
import { Section } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { Advice, Fault } from '../parts/states.tsx';
import { linkTo } from '../route.ts';
import { Files } from './observation.tsx';
import { PlanItems, Progress } from './plan.tsx';
import { Entries } from './timeline.tsx';

const FILTERS: Record<string, (entry: TimelineEntry) => boolean> = {
  All: () => true,
  Conversation: (entry) => isOf(entry, 'prompt', 'saved', 'response') && !('aside' in entry && entry.aside),
  Edits: (entry) => entry.type === 'record' && isEdit(entry.card),
  Checks: (entry) => isOf(entry, 'vr_check', 'failed_attempt'),
  Decisions: (entry) => isOf(entry, 'decision', 'note'),
  Plan: ({ type }) => type === 'plan',
  Recalled: ({ type }) => type === 'recall',
};

function isOf(entry: TimelineEntry, ...categories: string[]): boolean {
  return entry.type === 'record' && categories.includes(entry.card.category);
}

export function SessionBody({ id }: { id: string }): VNode | null {
  const { data, refusal } = useApi<Timeline>(`records/${id}/timeline`);
  const [filter, setFilter] = useState('All');
  const groups = useMemo(
    () => new Map(Object.entries(FILTERS).map(([name, admits]) => [name, data?.entries.filter(admits) ?? []])),
    [data],
  );
  if (!data) return refusal ? <Fault refusal={refusal} /> : null;
  return (
    <>
      <Summary session={data.session} />
      <Section title="Timeline">
        <div class="chips">
          {[...groups].map(
            ([name, { length }]) =>
              length > 0 && (
                <button key={name} type="button" aria-pressed={name === filter} onClick={() => setFilter(name)}>
                  {name} <span>{length.toLocaleString()}</span>
                </button>
              ),
          )}
        </div>
        {data.entries.length === 0 && <Advice text="Nothing of this session is left to show." />}
        <Entries key={filter} entries={groups.get(filter) ?? []} />
      </Section>
    </>
  );
}

function Summary({ session }: Pick<Timeline, 'session'>): VNode {
  const { plan, files_changed, checks, open_failures, decisions } = session;
  const done = plan.filter(({ status }) => status === 'completed').length;
  return (
    <div class="summary">
      {plan.length > 0 && (
        <Fold name="Plan" gist={<Progress done={done} total={plan.length} />}>
          <PlanItems items={plan} />
        </Fold>
      )}
      {files_changed.length > 0 && (
        <Fold name="Changed" gist={quantity(files_changed.length, 'file')}>
          <Files paths={files_changed} />
        </Fold>
      )}
      <Mentions name="Made" noun="decision" section="decisions" mentions={decisions} />
      <Mentions name="Still open" noun="failure" section="failures" mentions={open_failures} />
      {checks.passed + checks.failed > 0 && (
        <p>
          <b>Checks</b>
          {checks.passed.toLocaleString()} passed, {checks.failed.toLocaleString()} failed
        </p>
      )}
    </div>
  );
}

function Mentions(props: { name: string; noun: string; section: string; mentions: Mention[] }): VNode | null {
  const { name, noun, section, mentions } = props;
  if (mentions.length === 0) return null;
  return (
    <Fold name={name} gist={quantity(mentions.length, noun)}>
      {mentions.map(({ id, title }) => (
        <a key={id} class="mention" href={linkTo(section, id)}>
          <bdi>{title}</bdi>
        </a>
      ))}
    </Fold>
  );
}

function Fold({ name, gist, children }: { name: string; gist: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <details>
      <summary>
        <b>{name}</b>
        {gist}
        <Icon name="next" />
      </summary>
      {children}
    </details>
  );
}
