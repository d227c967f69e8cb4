// Loading node:crypto costs a hook a fifth of Node's own start-up; this SHA-256 costs next to nothing.
import { sha256 } from '@noble/hashes/sha2.js';

/** Crockford's base 32, which has no letters that can be misread. */
const ALPHABET = '0123456789abcdefghjkmnpqrstvwxyz';
const ID_LENGTH = 13;

/** 65 bits that depend on the parts alone, so every machine and every import arrives at the same id. */
export function idOf(...parts: string[]): string {
  const digest = sha256(Buffer.from(parts.join('\0')));
  return Array.from(digest.subarray(0, ID_LENGTH), (byte) => ALPHABET[byte % ALPHABET.length]).join('');
}

/** Storing one event asks for its session's id several times. */
let last: { sessionId: string; id: string } | undefined;

export function sessionRecordId(sessionId: string): string {
  if (last?.sessionId !== sessionId) last = { sessionId, id: idOf('session', sessionId) };
  return last.id;
}

export function failureId(project: string, fingerprint: string): string {
  return idOf('failure', project, fingerprint);
}

/** A background command has no record until it ends, so forgetting it takes a tombstone of its own. */
export function backgroundCallId(sessionId: string, callId: string): string {
  return idOf('background', sessionId, callId);
}
