import type { Intake } from '../capture/intake.ts';
import type { HookCall, Host } from '../hosts/host.ts';
import { type Head, headOf } from '../store/checkout.ts';
import { logFault } from '../store/log.ts';
import type { Delivery } from '../store/spool.ts';

/** A hook call with all that can be worked out before the store is opened. */
export interface Visit extends HookCall {
  host: Host;
  intake: Intake;
  /** The checkout being worked in, and what it has checked out. Null outside git. */
  root: string | null;
  head: Head | null;
  delivery: Delivery;
}

export function visitOf(host: Host, call: HookCall, intake: Intake, home: string): Visit {
  const { events, occasion, transcript, eventName } = call;
  const checkout = intake.places.activeCheckout(occasion);
  const head = checkout && headOf(checkout);
  const entries = events.flatMap((event, tie) => {
    try {
      return intake.admit({ ...event, tie, branch: event.branch ?? head?.branch ?? undefined }, head?.commit) ?? [];
    } catch (error) {
      logFault(home, eventName, error);
      return [];
    }
  });
  const delivery = { at: occasion.at, entries, transcript };
  return { ...call, host, intake, root: checkout?.root ?? null, head, delivery };
}
