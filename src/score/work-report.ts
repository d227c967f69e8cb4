import { compiled } from '../memory/patterns.ts';
import { withoutMarkup } from '../memory/sentences.ts';
import { counted } from '../memory/text.ts';
import type { Block } from './outline.ts';

const WORK_VERBS =
  / (?:added|addressed|applied|built|bumped|changed|cleaned|committed|completed|configured|converted|created|deleted|dropped|extracted|finished|fixed|implemented|installed|made|merged|migrated|modified|moved|opened|pushed|rebased|refactored|removed|renamed|replaced|resolved|restored|reverted|rewrote|simplified|switched|updated|wired|wrote)\b/g;
const PADDING = / (?:now|also|all|both|successfully|my)(?= )/g;

// These read a line as `skeletonOf` leaves it. Many small patterns compile far faster than one with all their verbs.
const ANNOUNCES_WORK = [
  /[.!:,—] (?:(?:done|set|clean|green)(?:[.!:,]| [—–-]|$)|DID(?!-| by))/,
  / (?:i|i've|i have|been|pr|request|commit|branch|issues?|tasks?|comments?|threads?) DID/,
  / (?:is|are) (?:done|complete|in place|ready|DID[.!])/,
  / (?:complete|successfully)(?:[.!:]|$)/,
];
const INTRODUCES_CHANGES = [
  / summary of (?:the )?(?:change|fix|work|what)/,
  / what(?:'s| i| i've| we| was| has been)? (?:DID|did|done|accomplished)\b/,
  / (?:changes|changes i|files?|features|fixes|tasks|work) DID/,
  /^\. (?:key changes|the changes|changes|changes summary|new files|DID files):?$/,
];
const LISTS_WORK = /(?:^\.|[—–:-]) DID/;
const SIGNS_OFF = [
  / (?:tests?|checks?|lint|build|ci|suite|everything) [^.]{0,25}\b(?:pass|green|clean)/,
  / ready (?:to|for) (?:push|merge|commit|review|test|use|go)\b/,
];
/** Work whose result is the text itself. */
const STUDY = /analysis|review|investigation|research|audit|plan\b|design|proposal/;
const SHIPPED = /\b(?:committed|pushed)\b/i;
const TICK = /[✅✓✔☑]/;

/**
 * What marks a text as an account of work just done, or null if it is none. It takes two marks, since a good answer
 * may have one, unless the text opens by announcing work and nothing was asked that it could be explaining.
 */
export function workReportIn(blocks: Block[], wasAsked: boolean): string | null {
  const lines = blocks.map(({ kind, text }) => ({ kind, text, skeleton: skeletonOf(text) }));
  const opening = lines
    .slice(0, 3)
    .filter(
      ({ kind }, index) =>
        index === 0 ||
        kind === 'heading' ||
        (index === 1 && kind === 'paragraph' && (lines[0]?.skeleton.length ?? 0) < 20),
    );
  const announcesWork = opening.some(({ skeleton }) => matches(ANNOUNCES_WORK, skeleton.slice(0, 200)));
  const entries = lines.filter(({ kind }) => kind === 'item' || kind === 'cell');
  const work = entries.filter(({ skeleton }) => compiled(LISTS_WORK).test(skeleton.slice(0, 120))).length;
  const ticks = blocks.flatMap(({ text }) => text.split('\n')).filter((line) => TICK.test(line)).length;
  const introducesChanges = lines.some(
    ({ kind, skeleton }) => kind !== 'item' && matches(INTRODUCES_CHANGES, skeleton),
  );
  const listsWork = work >= 2 && work >= entries.length / 6;
  // "Done, and the tests pass. As for your question…" goes on to answer it.
  if (wasAsked && !introducesChanges && !listsWork && ticks < 3) return null;
  const signsOff = [...opening, ...lines.slice(-4)].some(
    ({ text, skeleton }) => compiled(SHIPPED).test(text) || matches(SIGNS_OFF, skeleton),
  );
  const marks: [boolean, string][] = [
    [announcesWork, 'opens by saying that work is done'],
    [introducesChanges, 'introduces a list of changes'],
    [listsWork, `lists ${counted(work, 'change')}`],
    [ticks >= 3, `ticks off ${counted(ticks, 'line')}`],
    [signsOff, 'reports checks or commits'],
  ];
  const found = marks.filter(([isThere]) => isThere).map(([, mark]) => mark);
  return found.length >= 2 || (announcesWork && !wasAsked && !opening.some(({ skeleton }) => STUDY.test(skeleton)))
    ? found.join('; ')
    : null;
}

/** "I have now **added** the flag" is ". i have DID flag": it opens as any other sentence does, after a stop. */
function skeletonOf(text: string): string {
  const plain = withoutMarkup(text.slice(0, 400)).toLowerCase();
  return `. ${plain}`.replace(compiled(PADDING), '').replace(compiled(WORK_VERBS), ' DID');
}

function matches(patterns: RegExp[], skeleton: string): boolean {
  return patterns.some((pattern) => compiled(pattern).test(skeleton));
}
