import type { FileEdit } from '../../memory/events.ts';
import { compiled } from '../../memory/patterns.ts';
import { clip, clipStart, counted } from '../../memory/text.ts';
import { renameIn } from './cues.ts';
import { clipToChange, type Lines, linesOf } from './diff.ts';
import type { FileKind } from './file-kind.ts';

/** A function, type or test being declared, in most languages. One of the groups is its name. */
const DECLARATION =
  /^(?:(?:export|default|pub(?:\(crate\))?|public|private|protected|internal|static|async|abstract|sealed|partial|data) )*(?:function\*?|def(?:p|module)?|func|fn|fun|class|struct|interface|type|enum|trait|record) (?:\([^)]*\) )?([\w.]+)|^(?:export )?const (\w+) = (?:async )?\(|^(?:public|private|protected|internal) [\w<>[\]?,. ]{0,80}?(\w+)\(|^(?:it|test|describe)[( ](["'`][^"'`]+["'`])/;
const SECTION = /^#{1,4} (.+)/;
const NAMES_SHOWN = 2;

/** What an edit did, as far as its diff tells: "Add parseDate to src/dates.ts". */
export function editTitle(edit: FileEdit, kind: FileKind, lines: Lines, otherFiles: number): string {
  const path = clipStart(edit.path, 70) + (otherFiles > 0 ? ` and ${counted(otherFiles, 'other file')}` : '');
  if (edit.change === 'delete') return `Delete ${path}`;
  if (edit.change === 'move') return `Move ${path}${edit.movedTo ? ` to ${clipStart(edit.movedTo, 70)}` : ''}`;

  const namesIn = (some: string[]): string[] => declaredIn(some, kind);
  const [added, removed] = [namesIn(lines.added), namesIn(lines.removed)];
  if (edit.change === 'create') return `Create ${path}${added.length > 0 ? ` with ${listed(added)}` : ''}`;
  const isMark = (line: string): boolean => line.startsWith('<<<<<<< ');
  if (lines.removed.some(isMark) && !lines.added.some(isMark)) return `Resolve a merge conflict in ${path}`;
  const rename = kind === 'source' || kind === 'test' ? renameIn(lines) : null;
  if (rename) return `Replace ${clip(rename[0], 40)} with ${clip(rename[1], 40)} in ${path}`;

  const fresh = added.filter((name) => !removed.includes(name));
  const gone = removed.filter((name) => !added.includes(name));
  if (fresh.length > 0 && gone.length > 0) return `Replace ${listed(gone)} with ${listed(fresh)} in ${path}`;
  if (fresh.length > 0) return `Add ${listed(fresh)} to ${path}`;
  if (gone.length > 0) return `Remove ${listed(gone)} from ${path}`;
  const changed = added.length > 0 ? added : namesIn(lines.above).slice(-1);
  if (changed.length > 0) return `Change ${listed(changed)} in ${path}`;
  const [newLine, oldLine] = [tellingLine(lines.added, lines.removed), tellingLine(lines.removed, lines.added)];
  if (newLine) return `Edit ${path}: ${newLine}`;
  return oldLine ? `Remove from ${path}: ${oldLine}` : `Edit ${path}`;
}

/** The names that a diff declares, if it begins with a declaration and leaves all that was there as it was. */
export function namesOnlyAdded(diff: string): string[] {
  const { added, removed } = linesOf(diff);
  const fresh = added.filter((line) => !removed.includes(line));
  const onlyAdds = removed.every((line) => added.includes(line)) && DECLARATION.test(fresh[0] ?? '');
  return onlyAdds ? declaredIn(fresh, 'source') : [];
}

/** The first line of one side that has words in it and that the other side lacks. */
function tellingLine(side: string[], other: string[]): string | undefined {
  const others = new Set(other);
  const line = side.find((line) => line.length > 8 && !others.has(line));
  return line && clipToChange(line, other, 70);
}

function declaredIn(lines: string[], kind: FileKind): string[] {
  const pattern = compiled(kind === 'docs' ? SECTION : DECLARATION);
  const names = lines.flatMap((line) => pattern.exec(line)?.slice(1).find(Boolean) ?? []);
  return [...new Set(kind === 'docs' ? names.map((name) => `"${name}"`) : names)];
}

function listed(names: string[]): string {
  const shown = names.slice(0, names.slice(0, NAMES_SHOWN).join().length > 40 ? 1 : NAMES_SHOWN);
  const more = names.length > shown.length ? ` and ${names.length - shown.length} more` : '';
  return clip(shown.join(more ? ', ' : ' and '), 50) + more;
}
