/** What the model is told. */

import type { Memory } from '../capture/memory.ts';
import { projectOfSession } from '../capture/project.ts';
import { failureId } from '../memory/ids.ts';
import type { RecallOccasion, RecallRequest } from '../recall/request.ts';
import { logFault } from '../store/log.ts';
import { isSqliteFault } from '../store/sqlite.ts';
import type { Visit } from './visit.ts';

/** A fault in recall costs this one hint, and nothing that is being captured. */
export function contextFor(memory: Memory, visit: Visit): string | undefined {
  try {
    return recall(memory, visit);
  } catch (error) {
    if (isSqliteFault(error, 'damaged')) throw error;
    logFault(memory.environment.home, `recalling for ${visit.eventName}`, error);
    return undefined;
  }
}

function recall(memory: Memory, visit: Visit): string | undefined {
  const { store, settings } = memory;
  const { sessionId, agentId, folder, at } = visit.occasion;
  const occasionIn = occasionOf(visit);
  if (!occasionIn) return undefined;

  // Most tool calls have nothing to recall, and never load this.
  const { recallUnasked, noteRecalled } = require('../recall/unasked.ts') as typeof import('../recall/unasked.ts');
  const project = projectOfSession(memory, sessionId, folder);
  const occasion = occasionIn(project);
  const branch = visit.head?.branch ?? null;
  const request: RecallRequest = { sessionId, agentId, project, root: visit.root, branch, now: at, occasion };
  const recalled = recallUnasked(store, request, settings.recall);
  const startsNewContext = occasion.type === 'session-start' && occasion.source === 'compact';
  if (recalled || startsNewContext) store.writeIfFree(() => noteRecalled(store, request, recalled));
  return recalled?.text;
}

function occasionOf({ trigger, delivery }: Visit): ((project: string) => RecallOccasion) | undefined {
  if (trigger.type === 'session-start' || trigger.type === 'subagent-start') return () => trigger;
  if (trigger.type === 'prompt') {
    const text = delivery.entries.find(({ step }) => step.kind === 'prompt')?.message?.text;
    return text === undefined ? undefined : () => ({ type: 'prompt', text });
  }
  const failure = delivery.entries
    .flatMap(({ step }) => step.findings)
    .find(({ scope, content }) => scope === 'project' && !content.slip);
  return trigger.type === 'tool' && failure
    ? (project) => ({ type: 'failure', id: failureId(project, failure.key) })
    : undefined;
}
