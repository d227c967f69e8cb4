import type { FileEdit } from '../../memory/events.ts';
import type { ObservationContent } from '../../memory/records.ts';
import type { Finding } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { type Cue, diffCues } from './cues.ts';
import { linesOf, shortDiff } from './diff.ts';
import { type FileKind, fileKindOf } from './file-kind.ts';
import { weighPurpose } from './purpose.ts';
import { editTitle } from './title.ts';

const MAX_EDITS = 50;
/** Of several files, the one whose kind comes first speaks for the call. */
const TELLING_KINDS: FileKind[] = ['source', 'test', 'config', 'docs', 'scratch'];

/** The one finding of a successful write or edit. Its type is provisional until `editPurpose` has seen the context. */
export function editFindings(edits: FileEdit[], command?: string): Finding[] {
  const rank = ({ path }: FileEdit): number => TELLING_KINDS.indexOf(fileKindOf(path));
  const ranked = edits.slice(0, MAX_EDITS).toSorted((one, other) => rank(one) - rank(other));
  const [main] = ranked;
  if (!main) return [];
  const kind = fileKindOf(main.path);
  const lines = linesOf(main.diff);
  const cues: Cue[] = [kind, main.change, ...(main.change === 'update' ? diffCues(lines) : [])];
  const content: ObservationContent = {
    ...weighPurpose(cues, []),
    title: oneLine(editTitle(main, kind, lines, new Set(edits.map(({ path }) => path)).size - 1), 160),
    detail: shortDiff(ranked),
    files: [...new Set(ranked.flatMap(({ path, movedTo }) => (movedTo ? [path, movedTo] : [path])))],
    ...(command && { command: oneLine(command, 300) }),
  };
  return [{ scope: 'call', key: 'edit', content, cues }];
}
