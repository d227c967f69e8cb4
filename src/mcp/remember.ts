import * as v from 'valibot';
import { rememberNote } from '../capture/notes.ts';
import { recordInProject, type Tool, tool } from './tool.ts';

export const rememberTool: Tool = tool({
  name: 'remember',
  title: 'Remember a note',
  description:
    'Keep a note for later sessions in this project. Use it when the user asks you to remember something, or to ' +
    'correct a memory that is no longer true. Answers, decisions and fixes are captured already and need no note.',
  input: v.object({
    text: v.pipe(
      v.string(),
      v.maxLength(10_000),
      v.description('The fact and its reason, in words that make sense without this conversation.'),
    ),
    supersedes: v.optional(v.pipe(v.string(), v.description('The id of a memory that this note replaces.'))),
  }),
  writes: true,
  answer(call, { text, supersedes }): string {
    const replaced = supersedes ? recordInProject(call, supersedes).id : undefined;
    const { id } = rememberNote(call.memory, { text, folder: call.folder, supersedes: replaced });
    return `Remembered as [${id}].${replaced ? ` It supersedes [${replaced}].` : ''}`;
  },
});
