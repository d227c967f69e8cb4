import type { MemoryRecord, ObservationRecord, ResponseRecord, Source } from './records.ts';
import { compareText } from './text.ts';

interface Sighting {
  source: Source;
  moment: string;
}

/** Negative when `a` is the better account of one event: a transcript's before a hook's, then the earlier. */
export function compareSightings(a: Sighting, b: Sighting): number {
  if (a.source !== b.source) return a.source === 'transcript' ? -1 : 1;
  return compareText(a.moment, b.moment);
}

/** Either value, chosen so that the order in which they arrived makes no difference. */
export function eitherOf(a: string | null, b: string | null): string | null {
  return a === null || (b !== null && b < a) ? b : a;
}

/**
 * Two versions of one record as one. The better sighting wins, and the incoming version on a tie, so that labels can
 * settle. What only one side can know (a commit, a file, the user's own title) is kept whichever side wins.
 */
export function mergeRecords<Record extends MemoryRecord>(stored: Record, incoming: Record): Record {
  return mergeAny(stored, incoming) as Record;
}

function mergeAny(stored: MemoryRecord, incoming: MemoryRecord): MemoryRecord {
  if (stored.kind !== incoming.kind) return stored;
  if (!('source' in stored && 'source' in incoming)) return incoming;

  const order = compareSightings(sightingOf(stored), sightingOf(incoming)) || breakTie(stored, incoming);
  const [winner, loser] = order < 0 ? [stored, incoming] : [incoming, stored];
  // A record never leaves its project by being seen again, nor becomes someone else's.
  const merged = { ...winner, project: stored.project, author: stored.author && incoming.author };
  if (merged.kind === 'session' || loser.kind === 'session') return merged;

  merged.commit = eitherOf(merged.commit, loser.commit);
  if (merged.kind === 'response' && loser.kind === 'response')
    return withUsersPart(merged, loser, stored.kind === 'response' ? stored : loser);
  if (merged.kind === 'observation' && loser.kind === 'observation') return withCallsOf(merged, loser);
  return merged;
}

function sightingOf({ source, created_at }: { source: Source; created_at: string }): Sighting {
  return { source, moment: created_at };
}

function breakTie(a: MemoryRecord, b: MemoryRecord): number {
  // A text at the end of a growing transcript looks final until a tool call follows it.
  if (a.kind === 'response' && b.kind === 'response')
    return Number(b.origin === 'mid_turn') - Number(a.origin === 'mid_turn');
  // Different calls can read one file in one millisecond.
  if (a.kind === 'observation' && b.kind === 'observation' && a.type === 'discovery') {
    return compareText(a.title + a.evidence + a.detail, b.title + b.evidence + b.detail);
  }
  return 0;
}

function withCallsOf(winner: ObservationRecord, loser: ObservationRecord): ObservationRecord {
  return { ...winner, tool_use_ids: [...new Set([...winner.tool_use_ids, ...loser.tool_use_ids])].sort() };
}

function withUsersPart(winner: ResponseRecord, loser: ResponseRecord, stored: ResponseRecord): ResponseRecord {
  const merged = { ...winner, file: stored.file ?? winner.file ?? loser.file };
  // The stored digests are of the files as they were last written here.
  if (loser.file_digests)
    merged.file_digests = { ...loser.file_digests, ...winner.file_digests, ...stored.file_digests };
  if (!loser.saved_by_user_at || loser.saved_by_user_at <= (winner.saved_by_user_at ?? '')) return merged;
  return { ...merged, verdict: 'save', title: loser.title, saved_by_user_at: loser.saved_by_user_at };
}
