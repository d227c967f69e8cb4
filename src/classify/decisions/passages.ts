import { withoutMarkup } from '../../memory/sentences.ts';

/** A paragraph, a list item or a table row, on one line and without markup. */
export interface Passage {
  text: string;
  /** The heading that it stands under, or ''. */
  section: string;
}

const READ_LENGTH = 60_000;
const PASSAGE_LENGTH = 1500;
const FENCE = /^(?:`{3,}(?!.*`)|~{3,})/;
const HEADING = /^#{1,6} (.*)|^\*\*((?!Rationale|Reason|Why)[^*]{1,40})\*\*:?$/;
const ITEM = /^(?:[-*+]|\d+[.)]) +/;
/** What stands above it is a table's header. */
const TABLE_RULE = /^\|[ :]*-[ |:-]*$/;
/** A line that begins a passage even without a blank line before it: a table row, or "Reason: …". */
const OWN_LINE = /^\||^\**[A-Z][\w -]{1,24}\**:/;

/**
 * Commit messages are wrapped and a diff's added lines are a fragment, so this reads by line and not with a Markdown
 * parser, which a tool call has no time to load anyway. Code and quotations are left out.
 */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  let [section, fence, isOpen] = ['', '', false];
  for (const raw of text.slice(0, READ_LENGTH).split('\n')) {
    const line = raw.trim().slice(0, PASSAGE_LENGTH);
    const heading = fence ? null : HEADING.exec(line);
    const last = passages.at(-1);
    if (fence) fence = line.startsWith(fence) ? '' : fence;
    else if (FENCE.test(line)) fence = FENCE.exec(line)?.[0] ?? '';
    else if (heading) section = withoutMarkup(heading[1] ?? heading[2] ?? '').replace(/^[\d.]+ |:$/g, '');
    else if (TABLE_RULE.test(line)) passages.pop();
    else if (line !== '' && line[0] !== '>') {
      if (isOpen && last && !ITEM.test(line) && !OWN_LINE.test(line)) last.text += ` ${line}`;
      else passages.push({ text: line.replace(ITEM, ''), section });
      isOpen = true;
      continue;
    }
    isOpen = false;
  }
  return passages.map(({ text, section }) => ({ text: withoutMarkup(text.slice(0, PASSAGE_LENGTH)), section }));
}
