/** What the model is told. */

import type { Memory } from '../capture/memory.ts';
import { projectOfSession } from '../capture/project.ts';
import { failureId, sessionRecordId } from '../memory/ids.ts';
import { noteRecalled } from '../recall/log.ts';
import type { RecallOccasion, RecallRequest } from '../recall/request.ts';
import { recallUnasked } from '../recall/unasked.ts';
import { logFault } from '../store/log.ts';
import { getRecord } from '../store/records.ts';
import { isSqliteFault } from '../store/sqlite.ts';
import type { Visit } from './visit.ts';

/** A fault in recall costs this one hint, and nothing that is being captured. */
export function contextFor(memory: Memory, visit: Visit): string | undefined {
  const { sessionId, folder } = visit.occasion;
  let known: string | undefined;
  const project = (): string => {
    known ??= projectOfSession(memory, sessionId, folder);
    return known;
  };
  try {
    const texts = occasionsOf(memory, visit, project).flatMap(
      (occasion) => recall(memory, visit, project(), occasion) ?? [],
    );
    return texts.length > 0 ? texts.join('\n') : undefined;
  } catch (error) {
    if (isSqliteFault(error, 'damaged')) throw error;
    logFault(memory.environment.home, `recalling for ${visit.eventName}`, error);
    return undefined;
  }
}

function occasionsOf(
  { store }: Memory,
  { host, trigger, occasion, delivery }: Visit,
  project: () => string,
): RecallOccasion[] {
  if (trigger.type === 'subagent-start') return [trigger];
  if (trigger.type === 'session-start') return host.briefsAtFirstPrompt ? [] : [trigger];
  if (trigger.type === 'prompt') {
    const text = delivery.entries.find(({ step }) => step.kind === 'prompt')?.message?.text;
    if (text === undefined) return [];
    const needsBriefing = host.briefsAtFirstPrompt && !getRecord(store, sessionRecordId(occasion.sessionId));
    const asked: RecallOccasion = { type: 'prompt', text };
    return needsBriefing ? [{ type: 'session-start', source: 'startup' }, asked] : [asked];
  }
  if (trigger.type !== 'tool') return [];
  const failure = delivery.entries
    .flatMap(({ step }) => step.findings)
    .find(({ scope, content }) => scope === 'project' && !content.slip);
  return failure ? [{ type: 'failure', id: failureId(project(), failure.key) }] : [];
}

function recall(
  { store, settings }: Memory,
  visit: Visit,
  project: string,
  occasion: RecallOccasion,
): string | undefined {
  const { sessionId, agentId, at } = visit.occasion;
  const branch = visit.head?.branch ?? null;
  const request: RecallRequest = { sessionId, agentId, project, root: visit.root, branch, now: at, occasion };
  const recalled = recallUnasked(store, request, settings.recall);
  const startsNewContext = occasion.type === 'session-start' && occasion.source === 'compact';
  if (recalled || startsNewContext) store.writeIfFree(() => noteRecalled(store, request, recalled));
  return recalled?.text;
}
