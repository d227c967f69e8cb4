import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { TimelineEntry } from '../../src/viewer/shapes.ts';
import { dateOf } from '../format.ts';
import { useRoute } from '../route.ts';
import { Entry } from './entry.tsx';

const STRETCH_LENGTH = 20;
/** A guess, which holds a stretch's place until it has been seen. */
const ENTRY_HEIGHT = 110;

export function Entries({ entries }: { entries: TimelineEntry[] }): VNode {
  const { at } = useRoute().parameters;
  const target = entries.findIndex((entry) => {
    const cards = entry.type === 'record' ? [entry.card] : entry.type === 'reads' ? entry.cards : [];
    return cards.some(({ id }) => id === at);
  });
  const starts = Array.from({ length: Math.ceil(entries.length / STRETCH_LENGTH) }, (_, at) => at * STRETCH_LENGTH);
  return (
    <div class="timeline">
      {starts.map((start) => (
        <Stretch key={start} entries={entries} start={start} target={target} />
      ))}
    </div>
  );
}

/** A session can hold thousands of entries, so each stretch of them is built only as it comes near. */
function Stretch({ entries, start, target }: { entries: TimelineEntry[]; start: number; target: number }): VNode {
  const own = entries.slice(start, start + STRETCH_LENGTH);
  const element = useRef<HTMLOListElement>(null);
  const [hasComeNear, comeNear] = useState(false);
  // The target's neighbours are built with it, or they would push it out of sight a moment later.
  const isNearTarget = target >= start - STRETCH_LENGTH && target < start + 2 * STRETCH_LENGTH && target >= 0;
  const isBuilt = hasComeNear || start === 0 || isNearTarget;
  useLayoutEffect(() => {
    if (!element.current) return undefined;
    const observer = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && comeNear(true), {
      root: element.current.closest('.pane'),
      rootMargin: '100% 0px',
    });
    observer.observe(element.current);
    return () => observer.disconnect();
  }, []);

  return (
    <ol ref={element} style={isBuilt ? undefined : { height: `${own.length * ENTRY_HEIGHT}px` }}>
      {isBuilt &&
        own.map((entry, offset) => {
          const before = entries[start + offset - 1];
          const isNewDay = before !== undefined && dateOf(before.at) !== dateOf(entry.at);
          return [
            isNewDay && <li class="day">{dateOf(entry.at)}</li>,
            <Entry entry={entry} isTarget={start + offset === target} />,
          ];
        })}
    </ol>
  );
}
