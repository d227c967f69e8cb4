import { IMPORTANCE, type ObservationRecord } from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import { type Step, timeOf } from '../memory/steps.ts';

type Provenance = Pick<
  ObservationRecord,
  'project' | 'session_id' | 'created_at' | 'host' | 'source' | 'branch' | 'commit'
>;

export function provenanceOf(project: string, { sessionId, moment, host, source, branch, commit }: Step): Provenance {
  return { project, session_id: sessionId, created_at: timeOf(moment), host, source, branch, commit };
}

export function observationOf(
  project: string,
  step: Redacted<Step>,
  { id, content, responseId }: Step['findings'][number],
): Redacted<ObservationRecord> {
  const record: ObservationRecord = {
    ...content,
    ...provenanceOf(project, step),
    id,
    kind: 'observation',
    importance: IMPORTANCE[content.type],
    recurrence: 1,
    ...(step.kind === 'call'
      ? { tool_use_ids: [step.subject], response_id: responseId }
      : { tool_use_ids: [], response_id: step.subject }),
  };
  return derivedFrom(step, record);
}
