import { withoutMarkup } from '../memory/sentences.ts';
import { counted } from '../memory/text.ts';
import type { Block } from './outline.ts';

const DID =
  'added|addressed|applied|bumped|changed|cleaned|committed|completed|configured|converted|created|deleted|dropped|extracted|finished|fixed|implemented|installed|made|merged|migrated|modified|moved|opened|pushed|rebased|refactored|removed|renamed|replaced|resolved|restored|reverted|rewrote|simplified|switched|updated|wired|wrote';

const OPENS_WITH_WORK = new RegExp(
  `(?:^|[.!:,—] )(?:(?:all |both )?(?:done|set|clean|green)\\b|(?:${DID})\\b(?! (?:by|files|width))|i(?:'ve| have)?(?: now| also| successfully)? (?:${DID})\\b)` +
    `|\\b(?:has|have) been (?:successfully )?(?:${DID})\\b|\\b(?:is|are) (?:now |all )?(?:done|complete|fixed|in place|implemented|pushed|committed|merged|ready)\\b` +
    `|\\b(?:pr|pull request|commit|branch|issues?|tasks?|comments?)(?: #?\\d+)? (?:${DID})\\b|\\b(?:complete|completed|successfully)(?:[.!:]|$)`,
  'i',
);
const INTRODUCES_CHANGES = new RegExp(
  `\\bsummary of (?:the |all |my )?(?:\\w+ )?(?:changes?|fix(?:es)?|work|what)\\b|\\bwhat(?:'s| i(?:'ve)?| we| was| has been)? (?:${DID}|did|done|built|accomplished)\\b` +
    `|\\b(?:changes|files?|features|fixes|tasks|work) (?:i )?(?:${DID})\\b|^(?:key |the )?changes(?: summary)?:?$|^(?:new|modified|changed) files\\b`,
  'i',
);
const LISTS_WORK = new RegExp(`(?:^|[—–:-] )(?:${DID})\\b`, 'i');
const SIGNS_OFF =
  /\b(?:tests?|checks?|lint|build|ci|suite|everything)\b[^.\n]{0,25}\b(?:pass(?:es|ed|ing)?|green|clean)\b|\b(?:committed|pushed)\b|\bready (?:to|for) (?:push|merge|commit|review|test|use|go)\b/i;
const TICK = /[✅✓✔☑]/;

/**
 * What marks a text as an account of work just done, or null if it is none. It takes two marks, since a good answer
 * may have one, unless the text opens by announcing work and nothing was asked that it could be explaining.
 */
export function workReportIn(blocks: Block[], wasAsked: boolean): string | null {
  const lines = blocks.map(({ kind, text }) => ({
    kind,
    text: withoutMarkup(text.slice(0, 400)).replaceAll('’', "'"),
  }));
  const opening = lines
    .slice(0, 3)
    .filter(
      ({ kind }, index) =>
        index === 0 || kind === 'heading' || (index === 1 && kind === 'paragraph' && (lines[0]?.text.length ?? 0) < 20),
    );
  const announcesWork = opening.some(({ text }) => OPENS_WITH_WORK.test(text.slice(0, 200)));
  const entries = lines.filter(({ kind }) => kind === 'item' || kind === 'cell');
  const work = entries.filter(({ text }) => LISTS_WORK.test(text.slice(0, 120))).length;
  const ticks = blocks.flatMap(({ text }) => text.split('\n')).filter((line) => TICK.test(line)).length;
  const introducesChanges = lines.some(({ kind, text }) => kind !== 'item' && INTRODUCES_CHANGES.test(text));
  const listsWork = work >= 2 && work >= entries.length / 6;
  // "Done, and the tests pass. As for your question…" goes on to answer it.
  if (wasAsked && !introducesChanges && !listsWork && ticks < 3) return null;
  const marks: [boolean, string][] = [
    [announcesWork, 'opens by saying that work is done'],
    [introducesChanges, 'introduces a list of changes'],
    [listsWork, `lists ${counted(work, 'change')}`],
    [ticks >= 3, `ticks off ${counted(ticks, 'line')}`],
    [[...opening, ...lines.slice(-4)].some(({ text }) => SIGNS_OFF.test(text)), 'reports checks or commits'],
  ];
  const found = marks.filter(([isThere]) => isThere).map(([, mark]) => mark);
  return found.length >= 2 || (announcesWork && !wasAsked) ? found.join('; ') : null;
}
