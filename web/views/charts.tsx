import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Overview, Series } from '../../src/viewer/shapes.ts';
import { dateOf, dayOf, quantity, spanOf, sumOf } from '../format.ts';
import { Section } from '../parts/controls.tsx';

/** From the bottom of a bar to its top. */
const SERIES: [Series, noun: string][] = [
  ['edits', 'edit'],
  ['checks', 'check'],
  ['prompts', 'prompt'],
  ['answers', 'saved answer'],
];
const HEIGHT = 150;
const DATES_SHOWN = 5;
const BAR_SHARE = 0.68;

/** Widths are percentages and heights are pixels, so a chart fits any window without stretching its text. */
function columnOf(day: number, days: number, share: number): { x: string; width: string } {
  return { x: `${(100 * (day + (1 - share) / 2)) / days}%`, width: `${(100 * share) / days}%` };
}

/** A round number, whose half is round too, that is no less than this. */
function ceilingOver(count: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(count, 1)));
  return unit * ([2, 4, 6, 8].find((step) => step * unit >= count) ?? 10);
}

export function ActivityChart({ days, activity }: Pick<Overview, 'days' | 'activity'>): VNode {
  const [pointed, point] = useState<number>();
  const stackOn = (day: number): number[] => SERIES.map(([series]) => activity[series][day] ?? 0);
  const ceiling = ceilingOver(Math.max(...days.map((_, day) => sumOf(stackOn(day)))));
  const heightOf = (count: number): number => (HEIGHT * count) / ceiling;
  const countsOn = (day?: number): string[] =>
    SERIES.map(([series, noun]) =>
      quantity(day === undefined ? sumOf(activity[series]) : (activity[series][day] ?? 0), noun),
    );
  const span = spanOf(days[0] ?? '', days.at(-1) ?? '');
  const stride = Math.ceil(days.length / DATES_SHOWN);

  return (
    <Section title="Activity" aside={pointed === undefined ? span : dateOf(days[pointed] ?? '')}>
      <div class="chart">
        <svg
          role="img"
          aria-label={`By day, ${span}: ${countsOn().join(', ')}`}
          height={HEIGHT + 24}
          onPointerLeave={() => point(undefined)}
        >
          {[0, ceiling / 2, ceiling].map((count) => (
            <g key={count} transform={`translate(0 ${HEIGHT - heightOf(count) + 0.5})`}>
              <line x2="100%" />
              <text x={-8} y={4} text-anchor="end">
                {count.toLocaleString()}
              </text>
            </g>
          ))}
          {days.map((at, day) => (
            <g key={at} class="column" onPointerEnter={() => point(day)}>
              <rect class="backdrop" {...columnOf(day, days.length, 1)} height={HEIGHT} />
              {stackOn(day).map((count, level, stack) => (
                <rect
                  class={SERIES[level]?.[0]}
                  {...columnOf(day, days.length, BAR_SHARE)}
                  y={HEIGHT - heightOf(sumOf(stack.slice(0, level + 1)))}
                  height={heightOf(count)}
                />
              ))}
              {(days.length - 1 - day) % stride === 0 && (
                <text x={columnOf(day, days.length, 0).x} y={HEIGHT + 18} text-anchor="middle">
                  {dayOf(at)}
                </text>
              )}
            </g>
          ))}
        </svg>
      </div>
      <ul class="legend">
        {countsOn(pointed).map((count, level) => (
          <li class={SERIES[level]?.[0]}>{count}</li>
        ))}
      </ul>
    </Section>
  );
}

const SPARK_HEIGHT = 22;

/** When a failure came, over the same days as the chart of activity. `peak` is shared, so that rows compare. */
export function Sparkline({ byDay, peak }: { byDay: number[]; peak: number }): VNode {
  const label = `On ${byDay.filter(Boolean).length} of ${quantity(byDay.length, 'day')}`;
  return (
    <svg class="sparkline" role="img" aria-label={label} height={SPARK_HEIGHT}>
      <line x2="100%" y1={SPARK_HEIGHT - 0.5} y2={SPARK_HEIGHT - 0.5} />
      {byDay.map((count, day) => {
        const height = Math.max(4, (SPARK_HEIGHT * count) / peak);
        return count > 0 && <rect {...columnOf(day, byDay.length, 0.85)} y={SPARK_HEIGHT - height} height={height} />;
      })}
    </svg>
  );
}
