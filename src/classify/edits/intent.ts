import type { EditPurpose } from '../../memory/records.ts';

/** An edit's purpose, as far as words can announce it. A new file alone makes a `feature`. */
export type Intent = Exclude<EditPurpose, 'feature'>;

const INTENTS: [Intent, RegExp][] = [
  [
    'bugfix',
    /\b(?:(?:hot|bug)?fix(?:es|ing)?|bugs?|broken?|breaks|crash\w*|panics?|regression|fail(?:s|ed|ing)?|wrong(?:ly)?|incorrect(?:ly)?|forgot|typo|leaks?|mismatch|race condition|deadlock|root cause|lint(?:er|ing)? (?:\w+ )?(?:errors?|issues?|warnings?|wants|flags)|complain\w*|(?:type|syntax|compile|compilation|build|import) errors?|(?:the|an?|this|that) (?:\w+ )?(?:issue|problem|error|warning) (?:is|was)|(?:doesn't|does not|isn't|not|stopped) work\w*|traceback|corrig\w+|arregl\w+|beheb\w+)\b|\b[A-Z]\w+(?:Error|Exception):|\berror:|修复|修正|报错|バグ|исправ|ошибк|버그/i,
  ],
  [
    'refactor',
    /\b(?:refa[ck]tor\w*|renam(?:e|ing)|extract(?:ing)?|simplif(?:y|ying|ication)|consolidat\w+|de-?dup\w*|duplicat(?:ed?|ion)|restructur\w+|reorgani[sz]\w+|clean(?:ing)?[ -]?ups?|dead code|inlin(?:e|ing) (?:the|it|this)|mov(?:e|ing) .{1,60}? (?:to|into|out)|split(?:ting)? .{1,60}? into|(?:use|using|into) (?:the |a )?(?:new )?shared|unif(?:y|ying)|decoupl\w+|no longer (?:used|needed)|unused)\b|重构|リファクタ|рефактор|리팩/i,
  ],
  ['file_change', /\b(?:add(?:ing)?|new feature|support for|introduce|wire|document|bump)\b/i],
];

/** Says that nothing is wrong, in words that would otherwise say that something is. */
const ALL_WELL =
  /\b(?:no|not an?|without|zero|0) (?:\w+ )?(?:bugs?|errors?|regressions?|fail\w+)\b|\bthe fix works\b/gi;

/** The purposes that a text speaks of, each with the words that do. */
export function intentsIn(text: string): { intent: Intent; words: string }[] {
  const plain = text.replaceAll('’', "'").replace(ALL_WELL, '');
  return INTENTS.flatMap(([intent, pattern]) => {
    const words = pattern.exec(plain)?.[0];
    return words ? [{ intent, words }] : [];
  });
}
