/** Failures and look-ups of tools other than the shell. */

import type { ToolAction, ToolCall } from '../memory/events.ts';
import type { Run } from '../memory/records.ts';
import type { CallDigest, Finding } from '../memory/steps.ts';
import { clip, oneLine } from '../memory/text.ts';
import { COMMAND_LENGTH, TITLE_LENGTH } from './bounds.ts';
import { hasWords, printedBy } from './checks/lines.ts';
import { failureFinding } from './failures/finding.ts';
import { runOf, wordsOf } from './failures/jobs.ts';
import { type Place, withRelativePaths } from './place.ts';

type McpAction = Extract<ToolAction, { type: 'mcp' }>;

/** Many MCP servers report an error as an ordinary result. */
const ERROR_RESULT = /^(?:(?:### )?Error\b(?::| executing|\n)|MCP error |\{\s*"error"\s*:\s*(?:"[^"]|\{))/;
const LOOKUP_VERB = /(?:^|[_-])(?:search|find|query|get|read|fetch|lookup)(?:$|[_A-Z-])/;
const NOTHING_FOUND = /^(?:\[\]|\{\}|null|no (?:\w+ )?(?:results?|match\w*|\w+ found).*)?$/i;

export function hasFailed({ action, outcome }: ToolCall): boolean {
  return outcome.status === 'error' || (action.type === 'mcp' && ERROR_RESULT.test(outcome.output));
}

export function failedToolDigest(call: ToolCall, place: Place): CallDigest {
  const { action, outcome } = call;
  const printed = printedBy(outcome.output);
  const files = pathsOf(action, place);
  const run = outcome.invalid ? undefined : toolRun(call, false);
  const message = printed.lines.find((line) => hasWords(line) && line !== '### Error') ?? '';

  const failure = {
    cause: { rule: run ? 'tool-error' : 'slip', message, vague: true, files, symptoms: [], line: 0 },
    subject: nameOf(call),

    files,
    evidence: 'the tool reported an error',
    command: run?.command,
    slip: !run,
  };
  return { findings: [failureFinding(failure, printed, place)], ...(run && { run }) };
}

/** The host's own tools fail only when misused, or for reasons that no later call puts right. */
export function toolRun(call: ToolCall, passed: boolean): Run | undefined {
  const { action } = call;
  if (action.type !== 'mcp') return undefined;
  const { input } = action;
  const text = clip(`${nameOf(call)} ${input}`, COMMAND_LENGTH);
  return runOf(text, [{ text, tools: [nameOf(call)], words: wordsOf(input), passed }], passed);
}

/** Like a read, it keeps what was asked for and not what came back. */
export function lookupFindings({ server, name, input }: McpAction, output: string, place: Place): Finding[] {
  if (!LOOKUP_VERB.test(name) || NOTHING_FOUND.test(output.slice(0, 200).trim())) return [];
  const asked = withRelativePaths(clip(input, COMMAND_LENGTH), place);
  const values = Array.from(asked.matchAll(/":\s*"?((?:[^"\\,}]|\\.)+)/g), (match) => match[1]).join(', ');
  const title = oneLine(`Looked up ${values || name} (${server} ${name})`, TITLE_LENGTH);
  const evidence = `${name} returned a result`;
  return [
    {
      scope: 'call',
      key: 'lookup',
      content: { type: 'discovery', title, detail: asked, files: [], rule: 'discovery.lookup', evidence },
    },
  ];
}

function nameOf({ action, tool }: ToolCall): string {
  return action.type === 'mcp' ? `${action.server} ${action.name}` : tool;
}

function pathsOf(action: ToolAction, place: Place): string[] {
  if (action.type === 'edit') return action.edits.map(({ path }) => path);
  return action.type === 'read' ? [place.relative(action.path)] : [];
}
