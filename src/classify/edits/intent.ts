import { compiled } from '../../memory/patterns.ts';
import type { EditPurpose } from '../../memory/records.ts';

/** An edit's purpose, as far as words can announce it. A new file alone makes a `feature`. */
type Intent = Exclude<EditPurpose, 'feature'>;

/** Each phrase has to begin a word, and to end one too if it ends in a space. Flat lists are quick to compile. */
const INTENTS: [Intent, RegExp][] = [
  [
    'bugfix',
    / (?:fix |fixes |fixing|bugfix|hotfix|bug |bugs |broke|breaks |crash|panic|regression|fail |fails |failed|failing|wrong|incorrect|forgot|typo |leak|mismatch|race condition|deadlock|root cause|traceback|complain|lint error|lint issue|lint warning|lint wants|linting|linter flags|linter wants|type error|syntax error|compile error|compilation error|build error|import error|issue is |issue was |problem is |problem was |error is |warning is |doesn't work|does not work|isn't working|not working|stopped working|corrig|arregl|beheb)\w*/,
  ],
  [
    'refactor',
    / (?:refactor|refaktor|rename |renaming|extract |extracting|simplify|simplification|consolidat|dedup|duplicat|restructur|reorgani|cleanup|clean up|cleaning up|dead |inline the|move the|move it|move this|move them|moving the|split the|use the shared|use a shared|into a shared|unify|decoupl|no longer used|no longer needed)\w*/,
  ],
  ['file_change', / (?:add |adding|new feature|support for|introduce |wire |document |bump )\w*/],
];
/** Scripts in which a word's start is not marked as it is above, and the name of an error that was pasted. */
const OTHER_SIGNS: Partial<Record<Intent, RegExp>> = {
  bugfix: /(?:[Ee]rror|Exception)(?=: \w)|修复|修正|报错|バグ|[Ии]справ|[Оо]шибк|버그/,
  refactor: /重构|リファクタ|[Рр]ефактор|리팩/,
};
/** Says that nothing is wrong, in words that would otherwise say that something is. */
const ALL_WELL = / (?:no|not a|without|zero|0) (?:bug|regression|fail|lint)| fix works/g;

/** The purposes that a text speaks of, each with the words that do. */
export function intentsIn(text: string): { intent: Intent; words: string }[] {
  const spaced = ` ${text.toLowerCase().replaceAll('’', "'")} `
    .replace(/[^a-z0-9_' ]+/g, ' ')
    .replace(compiled(ALL_WELL), ' -');
  return INTENTS.flatMap(([intent, pattern]) => {
    const words = compiled(pattern).exec(spaced)?.[0].trim() ?? OTHER_SIGNS[intent]?.exec(text)?.[0];
    return words ? [{ intent, words }] : [];
  });
}
