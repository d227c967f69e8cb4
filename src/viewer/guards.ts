/** Who may ask the viewer anything, and what the browser may do with its replies. */

import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const CONTENT_POLICY: string = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  // The page builds elements and never parses HTML, so the browser is told to refuse any attempt to.
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ');

export const POLICY_HEADERS: ReadonlyMap<string, string> = new Map([
  ['Content-Security-Policy', CONTENT_POLICY],
  ['Cache-Control', 'no-store'],
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['X-DNS-Prefetch-Control', 'off'],
]);

/** A web page would get in by pointing a name of its own at this machine. The port is free, as a tunnel may change it. */
const LOOPBACK_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d{1,5})?$/i;

/** Why a request is not from the viewer's own page, if it is not. */
export function objectionTo({ headers: { host = '', origin } }: IncomingMessage): string | null {
  if (!LOOPBACK_HOST.test(host)) return 'The viewer answers only at 127.0.0.1 and localhost.';
  if (origin !== undefined && origin !== `http://${host}`) return 'The viewer answers only its own page.';
  return null;
}

/** The key travels in a header that the page sets. A cookie would be sent to every other port of this machine too. */
export function bearsKey(authorization: string | undefined, key: string): boolean {
  const [given, wanted] = [Buffer.from(authorization ?? ''), Buffer.from(`Bearer ${key}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}
