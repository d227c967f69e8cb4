import type { Answer, FileEdit, SessionEvent, ToolAction, ToolCall } from '../memory/events.ts';
import { parseJson } from '../memory/json.ts';
import type { Redacted } from '../memory/redacted.ts';
import { plainText } from '../memory/text.ts';
import { isSecretFile, MAY_NAME_SECRET_FILE, mapLines, maskDiff, maskLine, maskQuotedFiles } from './files.ts';
import { MASK } from './rule.ts';
import { maskRandomWords } from './rules/nearby.ts';
import { maskPrinted, maskWritten, wordsOf } from './shell.ts';
import { mapStrings } from './strings.ts';
import { redactPlain, redactText } from './text.ts';
import { isSecret } from './values.ts';

/** Ids, times, fixed words, and the folders by which the project is found. Every other string is redacted. */
const LEFT_ALONE = new Set(
  'id sessionId agentId callId messageUuid at folder cwd host source kind origin type change status'.split(' '),
);

/** The event's `call` keeps its identity when nothing in it changed. */
export function redactEvent(event: SessionEvent): Redacted<SessionEvent> {
  if (event.kind !== 'call') {
    const redacted = mapStrings(mapStrings(event, plainField), redactField);
    const text = redacted.kind === 'prompt' ? { text: redactPlain(maskRandomWords(redacted.text)) } : {};
    return { ...redacted, ...text } as Redacted<SessionEvent>;
  }
  const redacted: SessionEvent = { ...event, call: redactCall(event.call) };
  if (event.branch) redacted.branch = redactText(event.branch);
  return redacted as Redacted<SessionEvent>;
}

export function redactCall(call: ToolCall): Redacted<ToolCall> {
  const plain = mapStrings(call, plainField);
  const action = maskAction(plain.action);
  const output = maskOutput(plain);
  const unchanged = action === plain.action && output === plain.outcome.output;
  const masked = unchanged ? plain : { ...plain, action, outcome: { ...plain.outcome, output } };
  return mapStrings(masked, redactField) as Redacted<ToolCall>;
}

function plainField(text: string, field: string): string {
  return LEFT_ALONE.has(field) ? text : plainText(text);
}

function redactField(text: string, field: string): string {
  if (LEFT_ALONE.has(field)) return text;
  return redactPlain(field === 'output' ? maskQuotedFiles(text) : text);
}

function maskAction(action: ToolAction): ToolAction {
  if (action.type === 'mcp' && hasSecretPath(action.input)) {
    const input = maskInput(action.input);
    return input === action.input ? action : { ...action, input };
  }
  if (action.type === 'question' && action.answers.some(givesSecret)) {
    return { ...action, answers: action.answers.map((one) => (givesSecret(one) ? { ...one, answer: MASK } : one)) };
  }
  if (action.type !== 'shell' && action.type !== 'edit') return action;
  const masked = action.edits?.some(isSecretEdit)
    ? {
        ...action,
        edits: action.edits.map((edit) => (isSecretEdit(edit) ? { ...edit, diff: maskDiff(edit.diff) } : edit)),
      }
    : action;
  if (masked.type === 'edit') return masked;
  const command = maskRandomWords(maskWritten(masked.command));
  return command === masked.command ? masked : { ...masked, command };
}

/** A secret is asked for, and the answer is one word. "Which password hash?" asks for none. */
function givesSecret({ question, answer }: Answer): boolean {
  const asked =
    /\b(?:(pass(?:word|phrase|code)|pin)|secret|token|key|credentials?)(?:$|[?:.]| (?:for|of|to|on|should|do|is)\b)/i.exec(
      question,
    );
  if (!asked || /^(?:how|where|when|should|do|shall)\b/i.test(question) || /\s/.test(answer.trim())) return false;
  return isSecret(answer.trim().slice(0, 200), asked[1] ? 'password' : 'credential');
}

/** Keeps the names of the fields, and the paths. */
function maskInput(json: string): string {
  try {
    return JSON.stringify(mapStrings(parseJson(json), (text) => (isSecretPath(text) ? text : MASK)));
  } catch {
    return MASK;
  }
}

function isSecretPath(value: string): boolean {
  return (
    value.length <= 300 &&
    !/[\n=]/.test(value) &&
    (/^[/~.]|^\w:/.test(value) || !value.includes(' ')) &&
    isSecretFile(value)
  );
}

function isSecretEdit({ path, movedTo, diff }: FileEdit): boolean {
  return (isSecretFile(path) || isSecretFile(movedTo ?? '')) && maskDiff(diff) !== diff;
}

function hasSecretPath(json: string): boolean {
  return MAY_NAME_SECRET_FILE.test(json) && json.split('"').some(isSecretPath);
}

function maskOutput({ action, outcome: { output, status } }: ToolCall): string {
  if (action.type === 'question' && action.answers.some(givesSecret)) return MASK;
  if (action.type === 'shell') return maskPrinted(action.command, output);
  if (!touchesSecretFile(action)) return output;
  // An error's first line says what went wrong. Later ones quote the text that an edit looked for.
  const kept = status === 'error' || status === 'refused' ? (output.split('\n', 1)[0] ?? '') : '';
  return kept + mapLines(output.slice(kept.length), maskLine);
}

function touchesSecretFile(action: ToolAction): boolean {
  switch (action.type) {
    case 'read':
      return isSecretFile(action.path);
    case 'edit':
      return action.edits.some((edit) => isSecretFile(edit.path));
    case 'search':
      return action.found.some(isSecretFile) || wordsOf(action.query).slice(1).some(isSecretFile);
    case 'mcp':
      return hasSecretPath(action.input);
    default:
      return false;
  }
}
