import * as v from 'valibot';
import { withoutElements } from '../markup.ts';
import { jsonIn, maybeText, shape } from '../shape.ts';

const IDE_CONTEXT = '# Context from my IDE setup:';
const IDE_REQUEST = '## My request for Codex:';
const ADDED_ELEMENTS: readonly string[] = ['environment_context', 'user_instructions', 'hook_prompt', 'heartbeat'];

const review = shape(() =>
  v.object({ findings: v.array(v.object({ title: v.string(), body: v.string() })), overall_explanation: maybeText() }),
);

export function typedText(message: string): string {
  const text = withoutElements(message, ADDED_ELEMENTS).trim();
  const request = text.startsWith(IDE_CONTEXT) ? text.indexOf(IDE_REQUEST) : -1;
  return request < 0 ? text : text.slice(request + IDE_REQUEST.length);
}

/** The reviewing subagent answers in JSON, which nobody wants to read. */
export function readableReport(text: string): string {
  const report = text.startsWith('{') ? review.match(jsonIn(text)) : undefined;
  if (!report) return text;
  const findings = report.findings.map(({ title, body }) => `## ${title}\n\n${body}`);
  return [...findings, report.overall_explanation ?? ''].join('\n\n');
}
