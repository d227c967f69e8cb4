import type { ToolCall } from '../memory/events.ts';
import { idOf } from '../memory/ids.ts';
import type { CallDigest } from '../memory/steps.ts';
import { clip, oneLine } from '../memory/text.ts';

export interface Place {
  relative(path: string): string;
  isOwnFile(path: string): boolean;
}

export function classifyCall({ action, outcome, tool }: ToolCall, place: Place): CallDigest {
  const command = action.type === 'shell' ? action.command : tool;
  const run = { command, families: [tool], scope: [command], succeeded: outcome.status === 'ok' };
  if (outcome.status === 'error') {
    const title = oneLine(outcome.output, 100);
    const detail = clip(outcome.output, 1200);
    const content = { title, detail, files: [], rule: 'error-status', evidence: 'the tool reported an error' };
    return { findings: [{ scope: 'project', key: idOf(title), content: { type: 'failed_attempt', ...content } }], run };
  }
  if (outcome.status !== 'ok') return { findings: [] };
  if (action.type === 'read' && !place.isOwnFile(action.path)) {
    const path = place.relative(action.path);
    const content = { title: `Read ${path}`, detail: '', files: [path], rule: 'read', evidence: 'the file was read' };
    return { findings: [{ scope: 'session', key: path, content: { type: 'discovery', ...content } }] };
  }
  return action.type === 'shell' ? { findings: [], run } : { findings: [] };
}
