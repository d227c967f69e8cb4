import { withoutElements } from '../markup.ts';
import { field, textField } from '../shape.ts';

const ADDED_ELEMENTS: readonly string[] = ['hook_context', 'session_context', 'state_snapshot'];
const REFERENCED_FILES = '\n--- Content from referenced files ---';
/** Messages in the user's role that the host wrote. */
const HOST_MESSAGE =
  /^(?:System: |Please continue\.$|Here is (?:the user's editor context|a summary of changes in the user's editor)|This is the Gemini CLI\. We are setting up)/;

/** The text of a string, a part or a list of parts, without the model's thoughts. */
export function textOf(content: unknown): string {
  const parts = Array.isArray(content) ? content : [content];
  return parts
    .map((part) => (typeof part === 'string' ? part : field(part, 'thought') ? '' : (textField(part, 'text') ?? '')))
    .join('');
}

/** Without what hooks added, and without the contents of files named with `@`. */
export function typedText(message: string): string {
  const [typed = ''] = withoutElements(message, ADDED_ELEMENTS).split(REFERENCED_FILES, 1);
  return HOST_MESSAGE.test(typed.trim()) ? '' : typed;
}
