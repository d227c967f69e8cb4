import * as v from 'valibot';
import type { FileEdit } from '../../memory/events.ts';
import { changeLines, diffOf, joinHunks } from '../diff.ts';
import { field, maybe, maybeText, shape, textField } from '../shape.ts';
import type { ToolUse } from './tool-use.ts';

const hunks = shape(() => v.array(v.object({ lines: v.array(v.string()) })));

const editInput = shape(() => {
  const replacement = { old_string: maybeText(), new_string: maybeText() };
  return v.object({
    ...replacement,
    edits: maybe(v.array(v.object(replacement))),
    file_path: maybeText(),
    notebook_path: maybeText(),
    content: maybeText(),
    new_source: maybeText(),
  });
});

const shellEdits = shape(() =>
  v.array(
    v.object({
      filePath: v.string(),
      hunks: v.optional(v.unknown()),
      created: maybe(v.boolean()),
      deleted: maybe(v.boolean()),
    }),
  ),
);

function diffOfHunks(patch: unknown): string {
  return joinHunks(hunks.match(patch)?.map(({ lines }) => changeLines(lines)) ?? []);
}

/** The change made by Write, Edit, MultiEdit or NotebookEdit. */
export function fileEditOf({ tool, input, result, text = '', failed, inSubagent }: ToolUse): FileEdit | undefined {
  const asked = editInput.match(input);
  const path = asked?.file_path || asked?.notebook_path;
  if (!asked || !path) return undefined;
  if (failed) return { path, change: 'update', diff: '' };

  const replacements = asked.edits ?? [asked];
  const said = typeof result === 'string' ? result : text;
  const overwrote = field(result, 'type') === 'update' || /\b(?:updated|overwr)/i.test(said.replace(path, ''));
  const created = tool === 'Write' ? !overwrote : replacements[0]?.old_string === '';
  // A subagent's transcript has only the input, and its hook must tell the same story.
  const known = inSubagent ? undefined : result;
  const written = asked.content ?? asked.new_source;
  const diff =
    diffOfHunks(field(known, 'structuredPatch')) ||
    (written === undefined
      ? joinHunks(replacements.map(({ old_string = '', new_string = '' }) => diffOf(old_string, new_string)))
      : diffOf(textField(known, 'old_source') ?? textField(known, 'originalFile') ?? '', written));
  return { path, change: created ? 'create' : 'update', diff };
}

/** The files that a command changed, where the host is set to tell. */
export function shellEditsOf({ result, inSubagent }: ToolUse): FileEdit[] | undefined {
  const files = inSubagent ? undefined : field(field(result, 'bashEditDiff'), 'files');
  if (!files) return undefined;
  return shellEdits.match(files)?.map(({ filePath, hunks, created, deleted }) => ({
    path: filePath,
    change: created ? 'create' : deleted ? 'delete' : 'update',
    diff: diffOfHunks(hunks),
  }));
}
