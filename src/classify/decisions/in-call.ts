import type { Answer, FileEdit, ToolAction, ToolCall } from '../../memory/events.ts';
import { asTitle } from '../../memory/phrases.ts';
import { sentencesOf, withoutMarkup } from '../../memory/sentences.ts';
import type { Finding } from '../../memory/steps.ts';
import { oneLine } from '../../memory/text.ts';
import { fileKindOf } from '../edits/file-kind.ts';
import { type Choice, decisionFindings } from './finding.ts';
import { choiceInSubject } from './in-subject.ts';
import { passagesOf } from './passages.ts';
import { statedChoices } from './stated.ts';

/** Text that a shell command writes. */
export interface Written {
  kind: 'commit' | 'pull-request' | 'document';
  text: string;
  path?: string;
}

const MCP_WRITE = /(?:^|[_-])(?:create|add|update|edit|save|write|post|append|comment|reply|record|submit)/i;
const PLAN_LABEL = /^(?:(?:implementation |proposed )?plan(?: ?[:—–-] ?| to | for |$))/i;
const PURPOSE_SECTION = /^(?:context|why|problem|goal|motivation|background|rationale|overview|summary)\b/i;

/** The choices that a call records. One that failed or was refused records none. */
export function decisionsInCall({ action, outcome }: ToolCall, written: Written[]): Finding[] {
  if (outcome.status === 'error' || outcome.status === 'refused') return [];
  return decisionFindings([...choicesInAction(action), ...written.flatMap(choicesInWritten)]);
}

function choicesInAction(action: ToolAction): Choice[] {
  switch (action.type) {
    case 'question':
      return action.answers.map(answeredQuestion);
    case 'plan':
      return [approvedPlan(action.text)];
    case 'edit':
      return action.edits.flatMap(choicesInEdit);
    case 'mcp':
      return MCP_WRITE.test(action.name) ? statedChoices(stringsIn(action.input), 'record') : [];
    default:
      return [];
  }
}

function answeredQuestion({ question, answer, reason, alternatives }: Answer): Choice {
  const choice = answer.replace(/ ?\(recommended\)/gi, '');
  const asked = sentencesOf(question.slice(0, 1000)).findLast((sentence) => sentence.length > 30) ?? question;
  return {
    choice,
    reason,
    title: `${asTitle(oneLine(asked, 300), 90)} → ${oneLine(choice, 65)}`,
    more: [`Question: ${question}`, ...alternatives.map((option) => `Not chosen: ${option}`)].join('\n'),
    rule: 'answered-question',
    evidence: question,
  };
}

function approvedPlan(text: string): Choice {
  const passages = passagesOf(text);
  const heading = withoutMarkup(/^#{1,3} (.{1,200})/.exec(text.trimStart())?.[1] ?? '').replace(PLAN_LABEL, '');
  const name = PURPOSE_SECTION.test(heading) && !heading.includes(' ') ? '' : heading;
  const choice = name || sentencesOf(passages[0]?.text ?? '')[0] || 'Go ahead as planned';
  return {
    choice,
    reason: passages.find(({ section }) => PURPOSE_SECTION.test(section))?.text,
    title: `Approved plan: ${oneLine(choice, 100)}`,
    more: text,
    rule: 'approved-plan',
    evidence: 'the user approved the plan',
  };
}

/** Headings that did not change are read too, since they say what the added lines are. */
function choicesInEdit({ path, diff }: FileEdit): Choice[] {
  if (fileKindOf(path) !== 'docs') return [];
  const lines = diff.split('\n').filter((line) => line[0] !== '-');
  const text = lines.map((line) => (/^(?:\+| #| ```)/.test(line) ? line.slice(1) : '')).join('\n');
  return choicesInWritten({ kind: 'document', text, path });
}

/** A draft in the host's plan folder is a scratch file: it becomes a decision when it is approved. */
function choicesInWritten({ kind, text, path }: Written): Choice[] {
  if (kind !== 'document') {
    const stated = statedChoices(text, 'record');
    const headline = stated.length === 0 && choiceInSubject(text);
    return headline ? [headline] : stated;
  }
  if (path !== undefined && fileKindOf(path) !== 'docs') return [];
  return statedChoices(text, 'document').map((choice) => ({ ...choice, path }));
}

function stringsIn(json: string): string {
  const strings: string[] = [];
  try {
    JSON.parse(json, (_, value) => typeof value === 'string' && strings.push(value));
  } catch {
    // Redaction can cut through an escape, and the text around it is still worth reading.
    return json.replaceAll('\\n', '\n');
  }
  return strings.join('\n\n');
}
