/** What the user is told of saved responses. */

import { isAbsolute, relative } from 'node:path';
import { type Filed, lastAnswerIn, saveResponse, writeQueuedFiles } from '../capture/filing.ts';
import type { Memory } from '../capture/memory.ts';
import type { ResponseRecord } from '../memory/records.ts';
import { counted, plainText } from '../memory/text.ts';
import { getRecordOf } from '../store/records.ts';
import { notifyDesktop } from './desktop.ts';
import type { Visit } from './visit.ts';

const FILES_NAMED = 5;

/** Writes the files that are due. At a stop, also says so, or says that `/dump` would save the answer. */
export function announce(memory: Memory, visit: Visit): string | undefined {
  const { host, trigger, occasion, delivery } = visit;
  // After an interruption the host shows no notice, so the news waits for the next stop.
  const isStop = trigger.type === 'stop' && host.writeReply(visit, { notice: 'any' }) !== null;
  const filed = writeQueuedFiles(memory, isStop ? occasion.sessionId : undefined);
  if (!isStop) return undefined;

  const { notices, notifications } = memory.settings.responses;
  const newest = filed.findLast((one) => 'path' in one && !one.repeat);
  if (notifications && newest) notifyDesktop('Response saved', newest.response.title, memory.environment);

  // A file that could not be written is said even with notices off: the user would otherwise count on it.
  const told = filed.filter((one) => notices || 'fault' in one);
  const lines = told.slice(-FILES_NAMED).map((one) => lineFor(one, occasion.folder));
  if (told.length > FILES_NAMED) lines.push(`… and ${counted(told.length - FILES_NAMED, 'earlier answer')}`);

  const answerId = delivery.entries.findLast(({ step }) => step.kind === 'response')?.step.subject;
  const answer = answerId === undefined ? undefined : getRecordOf(memory.store, 'response', answerId);
  if (notices && answer?.verdict === 'ask') lines.push(offerFor(answer));
  return lines.length > 0 ? plainText(lines.join('\n')) : undefined;
}

export function answerDump(memory: Memory, { occasion, intake }: Visit, title: string | null): string {
  const answer = lastAnswerIn(memory.store, occasion.sessionId);
  if (!answer) return 'Nothing to save: this session has no answer yet.';
  if (intake.isPaused(occasion, answer.at)) {
    return 'Nothing was saved: capture was paused after the last answer that jotkeep has. `jotkeep save` saves that one.';
  }
  const { path } = saveResponse(memory, answer.id, title);
  return plainText(`Saved → ${shownPath(path, occasion.folder)}`);
}

function lineFor(filed: Filed, folder: string): string {
  if ('fault' in filed) {
    return `The answer is kept, but its file could not be written (${filed.fault}). Retry with: jotkeep save ${filed.response.id}`;
  }
  return `${filed.repeat ? 'Already saved' : 'Saved'} → ${shownPath(filed.path, folder)}`;
}

function offerFor({ score, signals, host }: ResponseRecord): string {
  const reasons = signals.map(({ name, points }) => `${name} ${points > 0 ? '+' : ''}${points}`);
  // Codex refuses a slash command that it does not know before any hook sees it.
  const command = host === 'codex' ? '" /dump" (space first)' : '/dump';
  return `Score ${score} (${reasons.join(', ')}). Type ${command} to save this answer.`;
}

function shownPath(path: string, folder: string): string {
  const inner = relative(folder, path);
  return inner.startsWith('..') || isAbsolute(inner) ? path : inner;
}
