import { asTitle, gistOf } from '../../memory/phrases.ts';
import { EDIT_PURPOSES, type EditPurpose, type ObservationContent } from '../../memory/records.ts';
import type { Finding } from '../../memory/steps.ts';
import { fileName } from '../../memory/text.ts';
import { announcement, type Clue, contextClues, type EditContext } from './context.ts';
import type { Cue } from './cues.ts';

type Purpose = Pick<ObservationContent, 'type' | 'rule' | 'evidence'>;

const DECISIVE = 100;

/** A row counts when the edit has all of its cues. The first row always does, and is what the others have to beat. */
const CUE_CLUES: [cues: Cue[], purpose: EditPurpose, weight: number, rule: string, evidence: string][] = [
  [[], 'file_change', 1, 'edit', 'nothing points to a fix or a restructuring'],
  [['docs'], 'file_change', DECISIVE, 'edit-of-document', 'the file is a document'],
  [['scratch'], 'file_change', DECISIVE, 'edit-of-scratch-file', 'the file is temporary'],
  [['config'], 'file_change', 0.6, 'edit-of-configuration', 'the file is configuration or data'],
  [['config', 'create'], 'file_change', 3, 'edit-of-configuration', 'the file is configuration or data'],
  [['source', 'create'], 'feature', 5, 'new-source-file', 'a source file was created'],
  [['test', 'create'], 'feature', 8, 'new-test-file', 'a test file was created'],
  [['move'], 'refactor', 6, 'moved-file', 'a file of code was moved'],
  [['delete'], 'file_change', 2, 'deleted-file', 'a file was deleted'],
  [['comments-only'], 'file_change', 6, 'edit-of-comments', 'only comments changed'],
  [['silences-warning'], 'bugfix', 9, 'silenced-warning', "a checker's warning is silenced"],
  [['adds-test'], 'file_change', 4, 'added-test', 'a test was added'],
  [['adds-debug-output'], 'file_change', 6, 'added-debug-output', 'debugging output was added'],
  [['adds-guard'], 'bugfix', 0.6, 'added-guard', 'a check for a missing value or an error was added'],
  [['mostly-adds'], 'file_change', 1, 'added-code', 'the edit adds to an existing file'],
  [['only-removes'], 'refactor', 1.1, 'removed-code', 'code was only removed'],
  [['reorders'], 'refactor', 2, 'reordered-code', 'the same lines stand in another order or depth'],
  [['renames'], 'refactor', 1.5, 'renamed-symbol', 'one name replaces another throughout'],
];

/** Either an order to oneself to edit, or any step that is announced as one and is not just a look. */
const EDITING =
  /^(?:add|fix|update|remove|replace|create|rename|move|extract|implement|change|make|refactor|simplify|rewrite)\b/i;
const ANNOUNCING = /^(?:now,? )?(?:let me|let's|i'll|i will|i need to) /i;
const LOOKING =
  /^(?:(?:also|just|first|now|quickly) )?(?:double.check|check|read|look|see|view|find|search|run|verify|test|try|start|begin|continue|examine|inspect|review|debug|trace|think|do|take|get|help|proceed|work)\b/i;
const VAGUE = /^(?:also )?\w+ (?:it|this|that|these|those|them|both|all|sure)\b/;

/** What an edit was for, from its diff, the open failures, what the assistant said and what the user asked. */
export function editPurpose(
  { content, cues = [] }: Finding,
  context: EditContext,
): Pick<ObservationContent, 'type' | 'rule' | 'evidence' | 'title'> {
  const purpose = weighPurpose(cues, contextClues(content, context));
  return { ...purpose, title: announcedTitle(content.files, context) ?? content.title };
}

/** The purpose with the most weight behind it, and its strongest clue. */
export function weighPurpose(cues: string[], fromContext: Clue[]): Purpose {
  const fromCues = CUE_CLUES.filter(([needed]) => needed.every((cue) => cues.includes(cue))).map(
    ([, purpose, weight, rule, evidence]): Clue => ({ purpose, weight, rule, evidence }),
  );
  const isCode = cues.includes('source') || cues.includes('test');
  const clues = [...fromCues, ...fromContext].filter(({ purpose }) => isCode || purpose !== 'refactor');
  const total = (type: string): number =>
    clues.reduce((sum, clue) => sum + (clue.purpose === type ? clue.weight : 0), 0);
  const winner = EDIT_PURPOSES.reduce((best, type) => (total(type) > total(best) ? type : best));
  const { purpose, rule, evidence } = clues
    .filter((clue) => clue.purpose === winner)
    .reduce((best, clue) => (clue.weight > best.weight ? clue : best));
  return { type: purpose, rule, evidence };
}

/** "Now let me retry on a timeout:" says more than any diff, where "Let me fix that:" says less. */
function announcedTitle(files: string[], { before }: EditContext): string | undefined {
  const name = fileName(files[0] ?? '');
  const sentence = announcement(files, before)
    .slice(-2)
    .findLast(
      (said) => EDITING.test(gistOf(said)) || (ANNOUNCING.test(said) && !LOOKING.test(said.replace(ANNOUNCING, ''))),
    );
  const step = gistOf(sentence ?? '');
  if (step.split(' ').length < 5 || VAGUE.test(step)) return undefined;
  const title = asTitle(step, 90);
  return title.includes(name) ? title : `${title} (${name})`;
}
