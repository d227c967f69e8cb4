import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Listing } from '../../src/viewer/shapes.ts';
import { useApi } from '../api.ts';
import { Row } from '../parts/cards.tsx';
import { Empty, type EmptyProps, Fault } from '../parts/states.tsx';
import { linkHere, type Parameters, useRoute, withQuery } from '../route.ts';
import { useScope } from '../scope.ts';
import { RecordPane } from './record.tsx';

const FIRST_ROWS = 40;
const MOST_ROWS = 2560;
/** The best result is opened only once it has stood this long, so that typing has the server to itself. */
const SETTLING_MS = 200;

interface BrowserProps {
  name: string;
  path: string;
  parameters?: Parameters;
  labelled?: boolean;
  empty: EmptyProps;
  /** What stands above the list. */
  children: ComponentChildren;
}

/** A list beside the record that is chosen in it. */
export function Browser({ name, path, parameters, labelled, empty, children }: BrowserProps): VNode {
  const { id } = useRoute();
  const query = { ...parameters, project: useScope().project };
  const list = withQuery(path, query);
  const [grown, grow] = useState({ list, limit: FIRST_ROWS });
  const limit = grown.list === list ? grown.limit : FIRST_ROWS;
  const { data, refusal, current } = useApi<Listing>(withQuery(path, { ...query, limit: String(limit) }));
  const cards = data?.cards ?? [];
  const first = useSettled(cards[0]?.id, Boolean(parameters?.q));
  const chosen = id ?? first;
  const tabStop = cards.some((card) => card.id === chosen) ? chosen : cards[0]?.id;
  const rows = useRef<HTMLDivElement>(null);
  useEffect(() => void rows.current?.scrollTo(0, 0), [list]);

  return (
    <div class={id ? 'browser reading' : 'browser'}>
      <section class="list" aria-label={name}>
        <header>{children}</header>
        <div class="rows" aria-busy={!current} ref={rows}>
          {refusal && <Fault refusal={refusal} />}
          {data && cards.length === 0 && <Empty {...empty} />}
          <ul>
            {cards.map((card) => (
              <li key={card.id}>
                <Row
                  card={card}
                  href={linkHere(card.id)}
                  selected={card.id === chosen}
                  labelled={labelled}
                  tabIndex={card.id === tabStop ? 0 : -1}
                />
              </li>
            ))}
          </ul>
          {data?.more && limit < MOST_ROWS && (
            <button type="button" class="button more" onClick={() => grow({ list, limit: limit * 2 })}>
              Show more
            </button>
          )}
          {data?.more && limit >= MOST_ROWS && <p class="advice more">Search to reach the rest.</p>}
        </div>
      </section>
      {chosen ? <RecordPane id={chosen} /> : <div class="pane" />}
    </div>
  );
}

function useSettled(value: string | undefined, isTyping: boolean): string | undefined {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(value), settled === undefined ? 0 : SETTLING_MS);
    return () => clearTimeout(timer);
  }, [value, settled]);
  return isTyping ? value && settled : value;
}
