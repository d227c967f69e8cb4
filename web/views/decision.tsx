import type { VNode } from 'preact';
import { Markdown } from '../text/markdown.tsx';

/** A decision's detail opens with lines such as `Reason: …`, and may go on with any text. */
const LABELLED_LINE = /^(Choice|Reason|Question|Not chosen): (.*)\n?/gmy;

export function Decision({ detail }: { detail: string }): VNode {
  const lines = [...detail.matchAll(LABELLED_LINE)];
  const rest = detail.replace(LABELLED_LINE, '');
  return (
    <div class="decision">
      <dl>
        {lines.map(([, label, text = '']) => [
          <dt>{label}</dt>,
          <dd>
            <Markdown text={text} />
          </dd>,
        ])}
      </dl>
      {rest && <Markdown text={rest} />}
    </div>
  );
}
