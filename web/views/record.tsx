/** What every record has around it: its title, where it is from, what may be wrong with it, and what can be done. */

import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Reading, Saving, ShownRecord } from '../../src/viewer/shapes.ts';
import { ask, refresh, useApi } from '../api.ts';
import { durationOf, momentOf } from '../format.ts';
import { Label, Mention, When } from '../parts/cards.tsx';
import { Action, Section } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { Fault } from '../parts/states.tsx';
import { announce, copy } from '../parts/toast.tsx';
import { linkHere, linkToCard } from '../route.ts';
import { useForeignProject } from '../scope.ts';
import { Markdown } from '../text/markdown.tsx';
import { AnswerBody } from './answer.tsx';
import { ForgetDialog } from './forget.tsx';
import { ObservationBody } from './observation.tsx';
import { SessionBody } from './session.tsx';

const HOSTS = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI' } as const;
const RELATED_TITLES: Record<string, string> = { prompt: 'Answers', observation: 'Found in', note: 'Replaces' };

export function RecordPane({ id }: { id: string }): VNode {
  const { data: reading, refusal, current } = useApi<Reading>(`records/${id}`);
  const pane = useRef<HTMLElement>(null);
  useLayoutEffect(() => void pane.current?.scrollTo(0, 0), [reading?.record.id]);
  return (
    <section class="pane" ref={pane} aria-label="Record" aria-busy={!current} tabIndex={-1}>
      <div class="toolbar">
        <a class="button bare back" href={linkHere(undefined)} data-key="Escape" aria-label="Back to the list">
          <Icon name="back" />
        </a>
        {reading && <Tools key={reading.record.id} reading={reading} />}
      </div>
      {refusal && <Fault refusal={refusal} />}
      {reading && <Article key={reading.record.id} reading={reading} />}
    </section>
  );
}

function Tools({ reading: { record, card, file } }: { reading: Reading }): VNode {
  const [isForgetting, setForgetting] = useState(false);
  const link = location.origin + linkToCard(card, { project: record.project });
  const save = async (): Promise<void> => {
    const { data, refusal } = await ask<Saving>(`records/${record.id}/save`, { method: 'POST' });
    announce(data ? `Saved → ${data.path}` : `${refusal.message} ${refusal.remedy}`);
    refresh();
  };
  return (
    <>
      <Label card={card} />
      <code class="id">{record.id}</code>
      <span class="actions">
        {record.kind === 'response' && !file && (
          <Action
            icon="bookmark"
            name={record.verdict === 'save' ? 'Save file' : 'Save'}
            shortcut="s"
            worded
            onClick={save}
          />
        )}
        {record.kind !== 'session' && (
          <Action icon="copy" name="Copy" shortcut="c" worded onClick={() => copy(textOf(record), 'Text')} />
        )}
        <Action icon="link" name="Copy link" shortcut="l" onClick={() => copy(link, 'Link')} />
        <Action icon="forget" name="Forget" shortcut="x" onClick={() => setForgetting(true)} />
      </span>
      {isForgetting && <ForgetDialog card={card} onClose={() => setForgetting(false)} />}
    </>
  );
}

function textOf(record: Exclude<ShownRecord, { kind: 'session' }>): string {
  if (record.kind !== 'observation') return record.text;
  return [record.title, record.command, record.detail, record.fix?.summary].filter(Boolean).join('\n\n');
}

function Article({ reading }: { reading: Reading }): VNode {
  const { record, card, warnings, successor, related } = reading;
  return (
    <article>
      <h1 dir="auto">{card.title}</h1>
      <Provenance reading={reading} />
      {(successor || warnings.length > 0) && (
        <aside class="warnings" aria-label="This may no longer hold">
          <strong>This may no longer hold</strong>
          {successor && (
            <p>
              Superseded by <a href={linkToCard(successor)}>{successor.title}</a>
            </p>
          )}
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </aside>
      )}
      {record.kind === 'response' && <AnswerBody response={record} reading={reading} />}
      {record.kind === 'observation' && <ObservationBody observation={record} reading={reading} />}
      {record.kind === 'session' && <SessionBody id={record.id} />}
      {(record.kind === 'prompt' || record.kind === 'note') && record.text !== card.title && (
        <Markdown text={record.text} />
      )}
      {related.length > 0 && (
        <Section title={RELATED_TITLES[record.kind] ?? ''}>
          {related.map((other) => (
            <Mention key={other.id} card={other} />
          ))}
        </Section>
      )}
    </article>
  );
}

function Provenance({ reading: { record, card, session } }: { reading: Reading }): VNode {
  const project = useForeignProject(record.project);
  return (
    <p class="facts">
      <When at={record.created_at} format={momentOf} />
      {record.kind === 'session' && <span>{durationOf(record.created_at, record.updated_at)}</span>}
      {'host' in record && <span>{HOSTS[record.host]}</span>}
      {record.author && <span>from {record.author}</span>}
      {project && (
        <span>
          <Icon name="folder" />
          {project}
        </span>
      )}
      {card.branch && (
        <span>
          <Icon name="branch" />
          {card.branch}
        </span>
      )}
      {session && (
        <a href={linkToCard(session, { at: record.id })} title={session.title}>
          <Icon name="session" />
          See in session
        </a>
      )}
    </p>
  );
}
