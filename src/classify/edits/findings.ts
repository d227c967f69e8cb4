import type { FileEdit } from '../../memory/events.ts';
import type { Finding } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { shortDiff } from './diff.ts';
import { fileKindOf } from './file-kind.ts';

const VERBS = { create: 'Create', update: 'Edit', delete: 'Delete', move: 'Move' } as const;

/** The one finding of a successful write or edit. Its type is provisional until `editPurpose` has seen the context. */
export function editFindings(edits: FileEdit[], command?: string): Finding[] {
  const [first] = edits;
  if (!first) return [];
  const isNewCode = first.change === 'create' && ['source', 'test'].includes(fileKindOf(first.path));
  const type = isNewCode ? 'feature' : first.change === 'move' ? 'refactor' : 'file_change';
  const content = {
    type,
    title: oneLine(`${VERBS[first.change]} ${first.path}`, 100),
    detail: shortDiff(edits),
    files: edits.map(({ path }) => path),
    rule: `edit.${first.change}`,
    evidence: first.path,
    ...(command && { command: oneLine(command, 300) }),
  } as const;
  return [{ scope: 'call', key: 'edit', content, cues: [] }];
}
