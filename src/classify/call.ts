import type { ToolCall } from '../memory/events.ts';
import type { CallDigest, Finding } from '../memory/steps.ts';
import { decisionsInCall } from './decisions/in-call.ts';
import { readFindings, searchFindings } from './discoveries.ts';
import { editFindings } from './edits/findings.ts';
import type { Place } from './place.ts';
import { planChanges } from './plan/changes.ts';
import { shellDigest } from './shell/digest.ts';
import { relativeEdit } from './shell/writes.ts';
import { failedToolDigest, hasFailed, lookupFindings, toolRun } from './tools.ts';

const OWN_SERVER = /^(?:plugin_jotkeep_)?jotkeep$/;

/** All that one tool call tells by itself. */
export function classifyCall(given: ToolCall, place: Place): CallDigest {
  if (!isWorthReading(given, place)) return { findings: [] };
  const call = withRelativeEdits(given, place);
  const digest = call.action.type === 'shell' ? shellDigest(call, call.action, place) : toolDigest(call, place);
  const plan = digest ? planChanges(call) : [];
  return { findings: [], ...digest, ...(plan.length > 0 && { plan }) };
}

function isWorthReading({ action, outcome }: ToolCall, place: Place): boolean {
  if (outcome.status === 'refused' || outcome.status === 'background') return false;
  if (action.type === 'mcp') return !OWN_SERVER.test(action.server);
  if (action.type === 'edit') return !action.edits.some(({ path }) => place.isOwnFile(path));
  return action.type !== 'read' || !place.isOwnFile(action.path);
}

function withRelativeEdits(call: ToolCall, place: Place): ToolCall {
  const { action } = call;
  if ((action.type !== 'edit' && action.type !== 'shell') || !action.edits) return call;
  const edits = action.edits.filter(({ path }) => !place.isOwnFile(path));
  return {
    ...call,
    action: { ...action, edits: edits.map((edit) => relativeEdit(edit, (path) => place.relative(path))) },
  };
}

function toolDigest(call: ToolCall, place: Place): CallDigest {
  if (hasFailed(call)) return failedToolDigest(call, place);
  const run = toolRun(call, true);
  return { findings: [...toolFindings(call, place), ...decisionsInCall(call, [])], ...(run && { run }) };
}

function toolFindings({ action, outcome }: ToolCall, place: Place): Finding[] {
  switch (action.type) {
    case 'read':
      return readFindings([action.path], place, 'discovery.read');
    case 'search':
      return searchFindings(action.query, action.found, place, 'discovery.search');
    case 'edit':
      return editFindings(action.edits);
    case 'mcp':
      return lookupFindings(action, outcome.output, place);
    default:
      return [];
  }
}
