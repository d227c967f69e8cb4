import type { VNode } from 'preact';
import type { Change, ObservationRecord } from '../../src/memory/records.ts';
import type { Reading, Sighting } from '../../src/viewer/shapes.ts';
import { momentOf, quantity, whenOf } from '../format.ts';
import { When } from '../parts/cards.tsx';
import { isEdit } from '../parts/categories.ts';
import { Section } from '../parts/controls.tsx';
import { Advice } from '../parts/states.tsx';
import { linkTo, linkToCard } from '../route.ts';
import { Output } from '../text/code.tsx';
import { Diff } from '../text/diff.tsx';
import { Decision } from './decision.tsx';

export function ObservationBody({ observation, reading }: { observation: ObservationRecord; reading: Reading }): VNode {
  const { type, detail, command, files, rule, evidence } = observation;
  return (
    <>
      {type === 'failed_attempt' && <Failure failure={observation} sightings={reading.sightings ?? []} />}
      {type === 'decision' && <Decision detail={detail} />}
      {isEdit(reading.card) && <Edit diff={detail} files={files} command={command} />}
      {(type === 'vr_check' || type === 'discovery') && <Output command={command} text={detail} />}
      {files.length > 0 && (
        <Section title="Files">
          <Files paths={files} />
        </Section>
      )}
      <Section title="Why it was kept">
        <p class="advice">
          The rule <code>{rule}</code> matched: {evidence}
        </p>
      </Section>
    </>
  );
}

/** Each leads to all that is known of the file. */
export function Files({ paths }: { paths: string[] }): VNode {
  return (
    <ul class="files">
      {paths.map((file) => (
        <li key={file}>
          <a href={linkTo('search', undefined, { file })}>{file}</a>
        </li>
      ))}
    </ul>
  );
}

/** An edit made by a shell command may have no diff, and is then shown as that command. */
export function Edit({ diff = '', files, command }: Pick<Change, 'diff' | 'files' | 'command'>): VNode | null {
  const isDiff = command === undefined || /^(?:@@|[-+ ])/.test(diff);
  return isDiff && diff ? <Diff text={diff} files={files} /> : <Output command={command} />;
}

function Failure({ failure, sightings }: { failure: ObservationRecord; sightings: Sighting[] }): VNode {
  const { id, command, detail, fix, status, attempts = [], recurrence, created_at } = failure;
  return (
    <>
      <Section title="The error">
        <Output command={command} text={detail} />
      </Section>
      <Section title={fix && status === 'open' ? 'What fixed it before' : 'The fix'}>
        {fix ? (
          <>
            <p class="fix">{fix.summary}</p>
            <Changes changes={fix.changes} />
            <Output command={fix.command} />
          </>
        ) : (
          <Advice
            text={
              status === 'open'
                ? 'None yet. When the same thing works, the changes that led there appear here.'
                : 'It worked later, but no change could be tied to that.'
            }
          />
        )}
      </Section>
      {attempts.length > 0 && (
        <Section title="What was tried" aside="It failed in the same way after these">
          <Changes changes={attempts} />
        </Section>
      )}
      <Section
        title="How often"
        aside={recurrence > 1 ? `${quantity(recurrence, 'time')} since ${whenOf(created_at)}` : 'Once'}
      >
        <ol class="sightings">
          {sightings.map(({ at, outcome, session, branch }) => (
            <li>
              <When at={at} format={momentOf} />
              {session ? <a href={linkToCard(session, { at: id })}>{session.title}</a> : <span>{branch}</span>}
              <span class={outcome === 'unresolved' ? 'plain' : 'good'}>{outcome}</span>
            </li>
          ))}
        </ol>
        {recurrence > sightings.length && (
          <Advice text={`And ${quantity(recurrence - sightings.length, 'earlier time')}.`} />
        )}
      </Section>
    </>
  );
}

function Changes({ changes }: { changes: Change[] }): VNode {
  return <>{changes.map((change) => (change.diff || change.command ? <Edit {...change} /> : <p>{change.title}</p>))}</>;
}
