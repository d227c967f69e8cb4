import type { Outcome } from '../../memory/events.ts';
import { compiled } from '../../memory/patterns.ts';
import { field, textField } from '../shape.ts';
import { tailOf } from '../tail.ts';
import type { ToolUse } from './tool-use.ts';

/** How the host's message begins when a call was refused, denied or cancelled. */
const REFUSALS: readonly RegExp[] = [
  /^The user doesn't want to (?:proceed with this tool use|take this action)/,
  /^User (?:rejected|chose to stay in plan mode|declined|denied)/,
  /^\[(?:Request interrupted|Tool (?:call|use|execution) (?:was )?(?:interrupted|cancell?ed|rejected))/,
  /^(?:Interrupted by user|Sibling tool call errored|Cancell?ed: |Streaming fallback)/,
  /^Permission (?:to (?:use|read|edit|write) |for this (?:action|tool use|command) |denied by (?:user|hook))/,
  /^Claude requested permissions? to /,
  /^This (?:Bash )?command (?:requires approval|contains multiple operations|uses shell operators)/,
  /^File is (?:in a directory that is denied|covered by a \w+ deny rule)/,
  /^[^\n]{1,300} was blocked\. For security, Claude Code /,
  /^(?:PreToolUse:\S+ hook (?:blocking )?error|Hook PreToolUse:\S+ denied|\w+ operation blocked by hook)/,
];

const FEEDBACK = /(?:the user said|reason for the rejection):/;
const REJECTED_INPUT = /^<tool_use_error>|<\/tool_use_error>$/g;
/** Versions before 2.0 did not wrap these. */
const BARE_REJECTION =
  /^(?:File has (?:not been read|been (?:unexpectedly )?modified)|Found \d+ matches of the string|String to replace not found|No changes to make|InputValidationError)/;
const ACCESS_ERROR =
  /^Error: (?:E[A-Z]{4,}\b|(?:File|Path) (?:does not exist|not found|content)|Permission denied|Request failed).*$/;
const BACKGROUND_TASK =
  /^Command (?:running in background|was manually backgrounded|did not complete within|timed out and was moved)[^\n]{0,120}?ID: ([\w-]+)/m;
const HOST_REMARK =
  /^(?:\(Bash completed with no output\)|Shell cwd was reset to .*|\[This command modified \d+ files? you've previously read: .*|<\/?persisted-output>)$/gm;
const PERSISTED_PATH = /^<persisted-output>\n.* saved to: (.+)/;
const PERSISTED_BYTES = 65_536;

/** Whether the text alone shows that the call never ran. */
export function neverRan(text: string): boolean {
  return text.startsWith('<tool_use_error>') || isRefusal(text);
}

/** A result given as a plain string has no flag for failure. What a file or a search holds may begin "Error" too. */
export function tellsOfFailure(tool: string, result: string): boolean {
  if (neverRan(result)) return true;
  if (/^(?:Read|Grep|WebFetch)$/.test(tool)) return result.startsWith('Error') && ACCESS_ERROR.test(result);
  return (
    /^(?:Write|\w*Edit|Glob|WebSearch|ExitPlanMode)$/.test(tool) &&
    (/^Error\b/.test(result) || BARE_REJECTION.test(result))
  );
}

/** Up to 2.0 a refusal's feedback was the call's whole error. Only its being one line of talk tells it from a real one. */
export function isBareFeedback(error: string, version: string = ''): boolean {
  if (!/^(?:1|2\.0)\./.test(version) || /\n|^<|^\S+:|\b(?:error|failed)\b/i.test(error) || isRefusal(error))
    return false;
  return /^(?:please|no,|wait|stop|actually|don't)(?:[ ,]|$)|\b(?:i|we|let's) /i.test(error);
}

function isRefusal(text: string): boolean {
  const start = text.slice(0, 500);
  return REFUSALS.some((refusal) => refusal.test(start));
}

export function failureOf({ text = '', refused, tool }: ToolUse): Outcome {
  const exit = /^(?:Error: )?Exit code:? (-?\d{1,10})(?:\r?\n|$)/.exec(text);
  const output = (exit ? text.slice(exit[0].length) : text.replace(REJECTED_INPUT, '')).trim();
  // What a command printed may look like a denial, but only the host writes this.
  if (refused || (exit ? output.startsWith('[Request interrupted') : isRefusal(output))) {
    return { status: 'refused', output };
  }
  if (exit) return { status: 'error', output, exitCode: Number(exit[1]) };
  const invalid = text.startsWith('<tool_use_error>') || (tool !== 'Bash' && BARE_REJECTION.test(text));
  return { status: 'error', output, ...(invalid && { invalid }) };
}

/** What the user typed in refusing a call. */
export function feedbackOf({ status, output }: Outcome): string {
  const lead = status === 'refused' && /^(?:The user|Permission for this)/.test(output) && FEEDBACK.exec(output);
  if (!lead) return '';
  return output.slice(lead.index + lead[0].length).split("\n\nNote: The user's next message", 1)[0] ?? '';
}

export function backgroundTaskOf({ result, text = '' }: ToolUse): string | undefined {
  return textField(result, 'backgroundTaskId') ?? (result ? undefined : BACKGROUND_TASK.exec(text)?.[1]);
}

export function shellOutcome(use: ToolUse): Outcome {
  const { result } = use;
  // A plain string has no status of its own.
  if (typeof result === 'string') {
    const failure = failureOf({ ...use, text: result });
    return failure.exitCode ? failure : { status: 'unknown', output: failure.output };
  }
  const output = (persistedOutput(use) || printedOutput(use)).replace(compiled(HOST_REMARK), '').trim();
  if (backgroundTaskOf(use)) return { status: 'background', output: result ? output : '' };
  if (field(result, 'interrupted') === true) return { status: 'refused', output };
  const exitCode = field(result, 'exit_code') ?? field(result, 'exitCode');
  if (typeof exitCode === 'number' && exitCode !== 0) return { status: 'error', output, exitCode };
  return { status: 'ok', output, ...(Boolean(field(result, 'hiddenRunFailure')) && { hiddenFailure: true }) };
}

function printedOutput({ result, text = '' }: ToolUse): string {
  const streams = ['stdout', 'stderr', 'output'].flatMap((name) => textField(result, name) ?? []);
  return streams.length > 0 ? streams.filter(Boolean).join('\n') : text;
}

/** Of a long output the result has only the start, and a runner's verdict is at the end. */
function persistedOutput({ result, text = '' }: ToolUse): string {
  // Without a result the path comes from the text, which the command itself could have printed.
  const path = result ? textField(result, 'persistedOutputPath') : PERSISTED_PATH.exec(text)?.[1];
  return path && /[\\/]tool-results[\\/][\w-]+\.txt$/.test(path) ? tailOf(path, PERSISTED_BYTES) : '';
}
