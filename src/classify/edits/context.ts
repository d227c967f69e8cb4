import { EDIT_PURPOSES, type EditPurpose, type ObservationContent } from '../../memory/records.ts';
import { sentencesOf } from '../../memory/sentences.ts';
import type { Step } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { intentsIn } from './intent.ts';
import { namesOnlyAdded } from './title.ts';

type Edit = Pick<ObservationContent, 'files' | 'detail'>;

/** One reason to take an edit for a purpose. */
export interface Clue {
  purpose: EditPurpose;
  weight: number;
  rule: string;
  evidence: string;
}

export interface EditContext {
  /** The steps of the same session and agent before the edit, oldest first. */
  before: Step[];
  prompt: string | null;
}

const REMARKS_HEARD = 4;
/** Under this length a prompt such as "yes, do that" only carries on what came before it. */
const GO_AHEAD_LENGTH = 30;

export function contextClues(edit: Edit, { before, prompt }: EditContext): Clue[] {
  const task = stepsOfTask(before);
  return [...failureClues(edit, task), ...remarkClues(task), ...promptClues(prompt ?? '')];
}

/** What the assistant last said, sentence by sentence, unless it has since gone on to edit another file. */
export function announcement(files: string[], before: Step[]): string[] {
  const last = before.findLast(
    ({ kind, findings }) =>
      kind !== 'call' ||
      findings.some(({ content }) => EDIT_PURPOSES.includes(content.type) && content.files[0] !== files[0]),
  );
  return last?.kind === 'response' ? sentencesIn(last.said ?? '') : [];
}

/** The steps since the user last asked for something, newest first. */
function stepsOfTask(before: Step[]): Step[] {
  const start = before.findLastIndex(({ kind, said = '' }) => kind === 'prompt' && said.length >= GO_AHEAD_LENGTH);
  return before.slice(start + 1).reverse();
}

/** The newest failure that nothing has ended counts for more the less has been said since, or if it names the file. */
function failureClues({ files, detail }: Edit, task: Step[]): Clue[] {
  const succeeded = new Set<string>();
  let remarks = 0;
  for (const { kind, run, findings } of task) {
    if (kind === 'response') remarks++;
    if (run?.succeeded) for (const family of run.families) succeeded.add(family);
    const failure = findings.find(({ content }) => content.type === 'failed_attempt' && !content.slip)?.content;
    if (!failure || !run || run.families.some((family) => succeeded.has(family))) continue;
    const isCheck = findings.some(({ content }) => content.type === 'vr_check');
    const isNamed = files.some((file) => failure.detail.includes(file.slice(file.lastIndexOf('/') + 1)));
    // New code that the failure does not ask for cannot mend it until something calls it.
    const names = isNamed ? [] : namesOnlyAdded(detail);
    if (names.length > 0 && !names.some((name) => failure.detail.includes(name))) return [];
    const weight = (isCheck ? 3.5 : 1.5) * 0.75 ** Math.max(0, remarks - 1) + (isNamed ? 1.5 : 0);
    // The failure is not quoted, so that forgetting it leaves nothing here.
    const evidence = `follows a failed ${isCheck ? 'check' : 'command'}${isNamed ? ' that names this file' : ''}`;
    return [{ purpose: 'bugfix', weight, rule: 'edit-after-failure', evidence }];
  }
  return [];
}

/** The last sentence before an edit announces it. Earlier words fade, and a check that passes ends talk of a fix. */
function remarkClues(task: Step[]): Clue[] {
  const clues: Clue[] = [];
  let [remarks, isMended] = [0, false];
  for (const { kind, said, findings } of task) {
    isMended ||= findings.some(({ content }) => content.passed === true);
    if (kind !== 'response' || !said) continue;
    const sentences = sentencesIn(said);
    const parts: [string, number][] =
      remarks === 0
        ? [
            [sentences.at(-1) ?? '', 3],
            [sentences.slice(0, -1).join(' '), 1.6],
          ]
        : [[said, 1.6 * 0.7 ** remarks]];
    for (const [text, weight] of parts) {
      for (const { intent, words } of intentsIn(text)) {
        if (intent === 'bugfix' && isMended && remarks > 0) continue;
        const evidence = `the assistant said "${oneLine(words, 80)}"`;
        // Fixes and refactorings add things too.
        clues.push({
          purpose: intent,
          weight: intent === 'file_change' ? weight / 3 : weight,
          rule: 'edit-announced',
          evidence,
        });
      }
    }
    if (++remarks === REMARKS_HEARD) break;
  }
  return clues;
}

/** A prompt's opening says what is wanted. What follows is background, where any word may turn up. */
function promptClues(prompt: string): Clue[] {
  const opening = prompt.split(/\n+/, 2).join('\n').slice(0, 200);
  const stated = intentsIn(opening);
  const weight = stated.length > 0 ? 2.4 : 1.2;
  return (stated.length > 0 ? stated : intentsIn(prompt)).map(({ intent, words }) => ({
    purpose: intent,
    weight: intent === 'file_change' ? weight / 2 : weight,
    rule: 'edit-requested',
    evidence: `the prompt said "${oneLine(words, 80)}"`,
  }));
}

function sentencesIn(said: string): string[] {
  return said.split('\n').flatMap(sentencesOf);
}
