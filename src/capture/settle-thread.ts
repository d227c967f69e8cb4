/** The records that depend on what came just before them: a response on its prompt, an edit on what led to it. */

import { editPurpose } from '../classify/edits/purpose.ts';
import { compareSightings } from '../memory/merge.ts';
import {
  EDIT_PURPOSES,
  IMPORTANCE,
  type ObservationRecord,
  type PromptRecord,
  type ResponseRecord,
} from '../memory/records.ts';
import { derivedFrom, type Redacted } from '../memory/redacted.ts';
import type { Settings } from '../memory/settings.ts';
import { type Entry, type Finding, type Step, timeOf } from '../memory/steps.ts';
import { clip } from '../memory/text.ts';
import { type Judgement, judgeResponse } from '../score/judge.ts';
import { getRecordOf, isForgotten, mergeRecord } from '../store/records.ts';
import { keyOf, stepsBefore, stepsFrom } from '../store/steps.ts';
import type { Memory } from './memory.ts';
import { observationOf, provenanceOf } from './observation.ts';
import type { SessionChanges } from './session-changes.ts';

/** How many earlier steps an edit's purpose is read from. */
const CONTEXT_STEPS = 40;
/** A response quotes this much of its prompt. The prompt's own record has the whole. */
const PROMPT_QUOTE_LENGTH = 2000;

export function settleThread(memory: Memory, changes: SessionChanges, agentId: string | undefined, from: string): void {
  const { store } = memory;
  const { sessionId, project } = changes;
  const thread = { sessionId, agentId };
  const walked: Step[] = [];
  // Most calls need no context, so it is read only once a step asks for it.
  const earlier = once(() => stepsBefore(store, thread, from, CONTEXT_STEPS));
  let prompt = once((): Step | undefined => stepsBefore(store, thread, from, 1, 'prompt')[0]);

  for (const step of stepsFrom(store, thread, from)) {
    const message = changes.messages.get(keyOf(step));
    if (step.kind === 'prompt') {
      prompt = () => step;
      settlePrompt(memory, project, step, message);
    } else if (step.kind === 'response') {
      settleResponse(memory, project, step, message, step.origin === 'subagent' ? undefined : prompt());
    }

    for (const finding of step.findings) {
      if (finding.scope === 'project') continue;
      const record = observationOf(project, step, finding);
      if (!EDIT_PURPOSES.includes(record.type)) mergeRecord(store, record);
      else mergeRecord(store, withPurpose(record, finding, [...earlier(), ...walked].slice(-CONTEXT_STEPS), prompt()));
    }
    if (walked.push(step) > CONTEXT_STEPS) walked.shift();
  }
}

function withPurpose(
  edit: Redacted<ObservationRecord>,
  finding: Finding,
  before: Step[],
  prompt: Step | undefined,
): Redacted<ObservationRecord> {
  const purpose = editPurpose(finding, { before, prompt: prompt?.said ?? null });
  const title_id =
    purpose.title === edit.title ? undefined : before.findLast(({ kind }) => kind === 'response')?.subject;
  return { ...edit, ...purpose, importance: IMPORTANCE[purpose.type], title_id };
}

function settlePrompt({ store }: Memory, project: string, step: Redacted<Step>, message: Entry['message']): void {
  const text = message?.text ?? getRecordOf(store, 'prompt', step.subject)?.text;
  if (text === undefined) return;
  const record: PromptRecord = { ...provenanceOf(project, step), id: step.subject, kind: 'prompt', text };
  mergeRecord(store, derivedFrom(step, record));
}

function settleResponse(
  { store, settings }: Memory,
  project: string,
  step: Redacted<Step>,
  message: Entry['message'],
  promptStep: Step | undefined,
): void {
  const stored = getRecordOf(store, 'response', step.subject);
  const text = message?.text ?? stored?.text;
  if (text === undefined || (!stored && isForgotten(store, step.subject))) return;

  const asked = promptStep && getRecordOf(store, 'prompt', promptStep.subject);
  if (stored) {
    const sighting = { source: step.source, moment: timeOf(step.moment) };
    const isRepeat = compareSightings(sighting, { source: stored.source, moment: stored.created_at }) > 0;
    if (isRepeat || (!message && stored.prompt_id === (asked?.id ?? null))) {
      mergeRecord(store, { ...stored, commit: step.commit });
      return;
    }
  }

  const origin = step.origin ?? 'final';
  const question = origin === 'subagent' ? (message?.brief ?? stored?.prompt) : asked?.text;
  const content = { text, origin, prompt: question ? clip(question, PROMPT_QUOTE_LENGTH) : null };
  const record: ResponseRecord = {
    ...provenanceOf(project, step),
    ...content,
    ...judge(content, settings),
    id: step.subject,
    kind: 'response',
    message_uuid: message?.uuid ?? stored?.message_uuid ?? null,
    prompt_id: asked?.id ?? null,
    file: null,
  };
  mergeRecord(store, derivedFrom(step, record));
}

export function judge(
  { text, prompt, origin }: Pick<ResponseRecord, 'text' | 'prompt' | 'origin'>,
  settings: Settings,
): Judgement {
  return judgeResponse(text, { prompt, origin }, settings.responses);
}

function once<Value>(compute: () => Value): () => Value {
  let memo: { value: Value } | undefined;
  return () => {
    memo ??= { value: compute() };
    return memo.value;
  };
}
