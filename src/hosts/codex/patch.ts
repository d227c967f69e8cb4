import type { FileEdit } from '../../memory/events.ts';
import { changeLines, joinHunks } from '../diff.ts';

/** The edits in a text that holds an `apply_patch` patch. */
export function editsOfPatch(patch: string): FileEdit[] {
  return patch
    .split(/^\*\*\* (?=(?:Add|Update|Delete) File: )/m)
    .slice(1)
    .map(editOfSection);
}

function editOfSection(section: string): FileEdit {
  const [head = '', next = ''] = section.split(/\r?\n/, 2);
  const path = head.slice(head.indexOf(':') + 1).trim();
  const diff = joinHunks(section.split(/^@@.*$/m).map((hunk) => changeLines(hunk.split(/\r?\n/))));
  const movedTo = /^\*\*\* Move to: (.+)/.exec(next)?.[1]?.trim();
  if (movedTo) return { path, change: 'move', movedTo, diff };
  return { path, change: head.startsWith('Add') ? 'create' : head.startsWith('Delete') ? 'delete' : 'update', diff };
}
