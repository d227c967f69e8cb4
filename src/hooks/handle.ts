/** One hook call from start to finish. Whatever goes wrong with the store, the call's events end up in the spool. */

import { sep } from 'node:path';
import { Intake } from '../capture/intake.ts';
import { catchUp, catchUpOnWatched, drainSpool, storeDelivery } from '../capture/live.ts';
import type { Memory } from '../capture/memory.ts';
import { projectOfSession } from '../capture/project.ts';
import type { HookCall, HookReply, Host, Trigger } from '../hosts/host.ts';
import type { Environment } from '../memory/environment.ts';
import { messageOf } from '../memory/errors.ts';
import type { Settings } from '../memory/settings.ts';
import { readSettings } from '../memory/settings-file.ts';
import { unwatchTranscript } from '../store/cursors.ts';
import { beat, logFault } from '../store/log.ts';
import { explainStoreFault, openStore, setAside } from '../store/open.ts';
import { spool } from '../store/spool.ts';
import { isSqliteFault } from '../store/sqlite.ts';
import { noteWorktree } from '../store/worktrees.ts';
import { syncInBackground } from '../sync/background.ts';
import { alertAtStart, type Condition } from './alerts.ts';
import { contextFor } from './context.ts';
import { announce, answerDump } from './notices.ts';
import { type Visit, visitOf } from './visit.ts';

/** No hook may take 500 ms. These leave room for Node's start, and for the step under way when time runs out. */
const LOCK_PATIENCE_MS = 200;
const CATCH_UP_MS = 250;
/** Most of the cost of indexing is in starting on it, so the hooks within a turn let this many records gather. */
const INDEXED_TOGETHER = 24;

/** The transcript is whole at these points. During a turn it lags behind the hooks. */
const READS_TRANSCRIPT: Trigger['type'][] = [
  'session-start',
  'stop',
  'subagent-stop',
  'dump',
  'compact',
  'session-end',
];

type Outcome = HookReply & Condition;

export function handleCall(host: Host, call: HookCall, environment: Environment): HookReply {
  const { notice, context, answer, ...condition } = outcomeOf(host, call, environment);
  if (call.trigger.type === 'session-start')
    return { context, notice: alertAtStart(host.name, environment, condition) };
  if (call.trigger.type !== 'dump') return { context, notice };
  return { answer: answer ?? `Nothing was saved. ${condition.idleBecause ?? messageOf(condition.storeFault)}` };
}

function outcomeOf(host: Host, call: HookCall, environment: Environment): Outcome {
  let settings: Settings;
  let intake: Intake;
  try {
    settings = readSettings(environment.home);
    intake = new Intake(settings, environment);
  } catch (error) {
    // What the user meant to exclude is unknown, so nothing is captured. The transcript keeps it for later.
    logFault(environment.home, call.eventName, error);
    return { idleBecause: `Capture is off. ${messageOf(error)} Then \`jotkeep import\` picks up what was missed.` };
  }
  if (intake.isInExcludedProject(call.occasion)) {
    const { folder } = call.occasion;
    const root = intake.places.mainRootOf(folder);
    if (!`${folder}${sep}`.startsWith(`${root}${sep}`)) noteWorktree(environment.home, folder, root);
    return call.trigger.type === 'dump' ? { idleBecause: 'This project is excluded in the settings.' } : {};
  }
  const visit = visitOf(host, call, intake, environment.home);
  if (!intake.isPaused(call.occasion)) return attend(visit, settings, environment);
  const idleBecause = 'Capture is paused. `jotkeep resume` turns it on again.';
  return { ...(call.trigger.type === 'dump' ? {} : attend(visit, settings, environment)), idleBecause };
}

function attend(visit: Visit, settings: Settings, environment: Environment): Outcome {
  const { trigger, eventName } = visit;
  const { home } = environment;
  const outcome: Outcome = {};
  let memory: Memory | undefined;
  let isStored = false;
  try {
    const store = openStore(home, { patienceMs: LOCK_PATIENCE_MS });
    if (trigger.type === 'tool' || trigger.type === 'prompt') store.indexMayLag = INDEXED_TOGETHER;
    memory = { store, settings, environment, hurried: new Map() };
    // A prompt would find itself once it is stored. Everything else is best recalled with the latest events in.
    if (trigger.type === 'prompt') outcome.context = contextFor(memory, visit);
    try {
      capture(memory, visit);
      isStored = true;
    } finally {
      // A store that cannot be written just now can still be read.
      if (trigger.type !== 'prompt') outcome.context = contextFor(memory, visit);
    }
    if (trigger.type === 'dump') outcome.answer = answerDump(memory, visit, trigger.title);
    else if (trigger.type !== 'tool') outcome.notice = announce(memory, visit);
    if (trigger.type === 'session-end' && settings.sync.onSessionEnd) syncAtEnd(memory, visit);
    store.leave(trigger.type === 'tool' || trigger.type === 'session-end' ? 'background' : 'awaited');
    beat(home, visit.host.name, eventName);
  } catch (error) {
    outcome.storeFault = explainStoreFault(error, home) ?? error;
    // A lock is another writer at work, and no error.
    if (!isSqliteFault(error, 'busy')) logFault(home, eventName, outcome.storeFault);
    if (!isStored) keepForLater(home, visit);
    if (memory && isSqliteFault(error, 'damaged')) {
      memory.store.close();
      setAside(home, memory.store.inode);
    }
  }
  return outcome;
}

function capture(memory: Memory, { host, trigger, transcript, intake, head, delivery }: Visit): void {
  const deadline = Date.now() + CATCH_UP_MS;
  // First, so that what the payload repeats is already there in its better version, and is not judged twice.
  const caughtUp =
    transcript !== null &&
    READS_TRANSCRIPT.includes(trigger.type) &&
    catchUp(memory, intake, { path: transcript, host, deadline, commit: head?.commit });
  storeDelivery(memory, delivery);
  drainSpool(memory, deadline);

  if (trigger.type === 'session-start') catchUpOnWatched(memory, intake, deadline);
  if (caughtUp && (trigger.type === 'session-end' || trigger.type === 'subagent-stop'))
    unwatchTranscript(memory.store, transcript);
}

function syncAtEnd(memory: Memory, { occasion }: Visit): void {
  syncInBackground(memory, projectOfSession(memory, occasion.sessionId, occasion.folder));
}

function keepForLater(home: string, { eventName, delivery }: Visit): void {
  try {
    if (delivery.entries.length > 0 || delivery.transcript !== null) spool(home, delivery);
  } catch (error) {
    logFault(home, `spooling ${eventName}`, error);
  }
}
