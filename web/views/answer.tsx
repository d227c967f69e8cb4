import type { VNode } from 'preact';
import type { ResponseRecord } from '../../src/memory/records.ts';
import type { Reading } from '../../src/viewer/shapes.ts';
import { Icon } from '../parts/icon.tsx';
import { linkTo } from '../route.ts';
import { Markdown } from '../text/markdown.tsx';

const PROMPT_LENGTH = 2000;

export function AnswerBody({ response, reading }: { response: ResponseRecord; reading: Reading }): VNode {
  const { prompt, prompt_id, origin, text } = response;
  const caption = origin === 'subagent' ? 'A subagent was asked' : response.author ? 'They asked' : 'You asked';
  return (
    <div class="answer">
      <aside aria-label="About this answer">
        {prompt && (
          <figure class="asked">
            <figcaption>{prompt_id ? <a href={linkTo('records', prompt_id)}>{caption}</a> : caption}</figcaption>
            <blockquote class="verbatim" dir="auto">
              {prompt.slice(0, PROMPT_LENGTH).toWellFormed()}
              {prompt.length > PROMPT_LENGTH && '…'}
            </blockquote>
          </figure>
        )}
        <Score response={response} reading={reading} />
      </aside>
      <Markdown text={text} title={response.title} />
    </div>
  );
}

function Score({ response, reading: { scoring, file } }: { response: ResponseRecord; reading: Reading }): VNode {
  const { score, signals, saved_by_user_at } = response;
  return (
    <details class="score">
      <summary data-key="w">
        <Icon name="next" />
        Why it scored {signed(score, '')}
      </summary>
      <table>
        <tbody>
          {signals.map(({ name, points, evidence }) => (
            <tr key={name}>
              <td class={points > 0 ? 'good' : points < 0 ? 'bad' : 'plain'}>{signed(points, '+')}</td>
              <th scope="row">{name}</th>
              <td>{evidence}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p>
        {signals.length === 0 && 'Nothing in it earned a point. '}
        An answer is saved from {scoring?.saveAt} points, and is borderline from {scoring?.askAt}.
        {saved_by_user_at && ' You saved this one yourself.'}
      </p>
      {file && (
        <p>
          {file.edited ? 'You have edited its file, ' : 'Its file is '}
          <code>{file.path}</code>
        </p>
      )}
    </details>
  );
}

function signed(points: number, plus: string): string {
  return points < 0 ? `−${-points}` : `${points > 0 ? plus : ''}${points}`;
}
