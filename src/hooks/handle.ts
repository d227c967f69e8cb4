/** One hook call from start to finish. Whatever goes wrong with the store, the call's events end up in the spool. */

import { Intake } from '../capture/intake.ts';
import { catchUp, catchUpOnWatched, drainSpool, storeDelivery } from '../capture/live.ts';
import type { Memory } from '../capture/memory.ts';
import type { HookCall, HookReply, Host, Trigger } from '../hosts/host.ts';
import type { Environment } from '../memory/environment.ts';
import { messageOf } from '../memory/errors.ts';
import type { Settings } from '../memory/settings.ts';
import { readSettings } from '../memory/settings-file.ts';
import { type Head, headOf } from '../store/checkout.ts';
import { unwatchTranscript } from '../store/cursors.ts';
import { beat, logFault } from '../store/log.ts';
import { explainStoreFault, openStore, setAside } from '../store/open.ts';
import { type Delivery, spool } from '../store/spool.ts';
import { isSqliteFault } from '../store/sqlite.ts';
import { alertAtStart } from './alerts.ts';
import { announce, answerDump } from './notices.ts';

/** No hook may take 500 ms. These leave room for Node's start, and for the step under way when time runs out. */
const LOCK_PATIENCE_MS = 200;
const GIT_TIMEOUT_MS = 200;
const CATCH_UP_MS = 250;

/** The transcript is whole at these points. During a turn it lags behind the hooks. */
const READS_TRANSCRIPT: Trigger['type'][] = ['stop', 'subagent-stop', 'dump', 'compact', 'session-end'];

interface Visit {
  host: Host;
  call: HookCall;
  intake: Intake;
  head: Head | null;
  delivery: Delivery;
}

export function handleCall(host: Host, call: HookCall, environment: Environment): HookReply {
  const { trigger, occasion } = call;
  let settings: Settings;
  let intake: Intake;
  try {
    settings = readSettings(environment.home);
    intake = new Intake(settings, environment);
  } catch (error) {
    // What the user meant to exclude is unknown, so nothing is captured. The transcript keeps it for later.
    logFault(environment.home, call.eventName, error);
    const notice = `jotkeep is not capturing. ${messageOf(error)} Then \`jotkeep import\` picks up what was missed.`;
    return trigger.type === 'dump' ? { answer: notice } : trigger.type === 'session-start' ? { notice } : {};
  }
  if (intake.isInExcludedProject(occasion)) {
    return trigger.type === 'dump' ? { answer: 'Nothing was saved: this project is excluded in the settings.' } : {};
  }

  const checkout = intake.places.activeCheckout(occasion);
  const head = checkout && headOf(checkout);
  const visit: Visit = { host, call, intake, head, delivery: deliveryOf(call, intake, head, environment) };
  const { reply, fault } = attend(visit, settings, environment);
  if (trigger.type === 'session-start')
    return { ...reply, notice: alertAtStart(host, environment, fault, intake.isPaused(occasion)) };
  return trigger.type === 'dump' && fault
    ? { answer: `Nothing was saved. ${messageOf(explainStoreFault(fault, environment.home) ?? fault)}` }
    : reply;
}

function deliveryOf(
  { events, occasion, trigger, transcript, eventName }: HookCall,
  intake: Intake,
  head: Head | null,
  { home }: Environment,
): Delivery {
  const entries = events.flatMap((event, tie) => {
    try {
      return intake.admit({ ...event, tie, branch: event.branch ?? head?.branch ?? undefined }, head?.commit) ?? [];
    } catch (error) {
      logFault(home, eventName, error);
      return [];
    }
  });
  return { at: occasion.at, entries, transcript: trigger.type === 'subagent-stop' ? null : transcript };
}

function attend(visit: Visit, settings: Settings, environment: Environment): { reply: HookReply; fault?: unknown } {
  const { call, host, delivery } = visit;
  const { home } = environment;
  const reply: HookReply = {};
  let memory: Memory | undefined;
  let stored = false;
  try {
    const store = openStore(home, { patienceMs: LOCK_PATIENCE_MS });
    memory = { store, settings, environment, gitTimeoutMs: GIT_TIMEOUT_MS };
    capture(memory, visit);
    stored = true;
    if (call.trigger.type === 'dump')
      reply.answer = answerDump(memory, call, call.trigger.title, visit.intake.isPaused(call.occasion));
    else if (call.trigger.type !== 'tool') reply.notice = announce(memory, call, delivery);
    store.leave();
    beat(home, host.name, call.eventName);
    return { reply };
  } catch (fault) {
    // A lock is another writer at work, and no error.
    if (!isSqliteFault(fault, 'busy')) logFault(home, call.eventName, explainStoreFault(fault, home) ?? fault);
    if (!stored) keepForLater(home, call, delivery);
    if (memory && isSqliteFault(fault, 'damaged')) {
      memory.store.close();
      setAside(home, memory.store.inode);
    }
    return { reply, fault };
  }
}

function capture(memory: Memory, { host, call, intake, head, delivery }: Visit): void {
  const { trigger, transcript } = call;
  const deadline = Date.now() + CATCH_UP_MS;
  // First, so that what the payload repeats is already there in its better version, and is not judged twice.
  const caughtUp =
    transcript !== null &&
    READS_TRANSCRIPT.includes(trigger.type) &&
    catchUp(memory, intake, { path: transcript, host, deadline, commit: head?.commit });
  storeDelivery(memory, delivery);
  drainSpool(memory, deadline);

  if (trigger.type === 'session-start') catchUpOnWatched(memory, intake, deadline);
  if (trigger.type === 'session-end' && caughtUp) unwatchTranscript(memory.store, transcript);
}

function keepForLater(home: string, { eventName }: HookCall, delivery: Delivery): void {
  try {
    if (delivery.entries.length > 0 || delivery.transcript !== null) spool(home, delivery);
  } catch (error) {
    logFault(home, `spooling ${eventName}`, error);
  }
}
