import { compiled } from '../../memory/patterns.ts';
import type { Finding } from '../../memory/steps.ts';
import { clip, fileName, oneLine } from '../../memory/text.ts';
import { EXCERPT_LENGTH, MAX_FILES, TITLE_LENGTH } from '../bounds.ts';
import type { Printed } from '../checks/lines.ts';
import { isAbsolute, type Place, withRelativePaths } from '../place.ts';
import type { Cause } from './cause.ts';
import { fingerprintOf } from './fingerprint.ts';
import { ownName } from './test-reason.ts';

export interface Failure {
  cause: Cause;
  /** What failed, in a few words: `git push`, `pytest`, `Edit`. */
  subject: string;

  /** Relative to the project. */
  files: string[];
  evidence: string;
  command?: string;
  slip?: boolean;
}

const EXCERPT_LINES = 40;
/** Lines about what went well, and frames of other people's code. */
const NOISE = /^\s*(?:=== (?:RUN|PAUSE|CONT|NAME)|--- PASS|ok {2}|\? {3}|[✓✔] |at .*(?:node:|node_modules))/;
/** Labels that only say what the title says anyway. */
const LABEL =
  /^(?:(?:fatal:|(?:│ )?error:|failed:|npm error|npm ERR!|!|E ) +|(?:\(eval\)|[\w/]*sh)(?::cd)?:(?: line \d+:| ?\d+:)? )/i;

export function failureFinding(failure: Failure, printed: Printed, place: Place): Finding {
  const { subject, evidence, command, slip } = failure;
  const cause = { ...failure.cause, message: withRelativePaths(failure.cause.message, place) };
  const excerpt = printed.shown
    .slice(cause.line, cause.line + EXCERPT_LINES)
    .filter((line) => !compiled(NOISE).test(line));
  return {
    scope: 'project',
    key: fingerprintOf(cause, subject),
    content: {
      type: 'failed_attempt',
      title: titleOf(cause, failure, place),
      detail: clip(
        withRelativePaths(
          excerpt
            .join('\n')
            .replace(/\n{3,}/g, '\n\n')
            .trim(),
          place,
        ),
        EXCERPT_LENGTH,
      ),
      files: [...new Set(failure.files)].filter((file) => !isAbsolute(file)).slice(0, MAX_FILES),
      rule: `failure.${cause.rule}`,
      evidence: oneLine(withRelativePaths(evidence, place), 200),
      ...(command && { command }),
      ...(slip && { slip }),
    },
  };
}

function titleOf(
  { test, message, files, symptoms, rule, vague }: Cause,
  { subject, slip }: Failure,
  place: Place,
): string {
  const more = symptoms.length > 1 ? `${symptoms.length - 1} more` : '';
  const said = message.replace(compiled(LABEL), '').replace(/^=+ | =+$/g, '');
  if (test) {
    const name = oneLine(withRelativePaths(ownName(test), place), 64);
    return oneLine(`${name}${more && ` and ${more}`} failed${said && `: ${said}`}`, TITLE_LENGTH);
  }
  const notes = rule === 'diagnostic' ? [fileName(files[0] ?? ''), more].filter(Boolean).join(', ') : '';
  const suffix = notes && ` (${clip(notes, 60)})`;
  const lead = vague && !slip ? `${subject} failed` : subject;
  const text = said.startsWith(`${subject}: `) ? said : `${lead}${said && `: ${said}`}`;
  return oneLine(text, TITLE_LENGTH - suffix.length) + suffix;
}
