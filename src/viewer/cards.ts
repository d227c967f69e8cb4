import { sessionRecordId } from '../memory/ids.ts';
import { lastActive, type MemoryRecord } from '../memory/records.ts';
import { withoutMarkup } from '../memory/sentences.ts';
import { clip, oneLine } from '../memory/text.ts';
import { labelOf, titleOf } from '../recall/describe.ts';
import type { RecallEntry } from '../recall/log.ts';
import { getRecord } from '../store/records.ts';
import { categoryOf } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import type { Card, Recall, ShownRecord } from './shapes.ts';

const SNIPPET_LENGTH = 200;

export function isShown(record: MemoryRecord | undefined): record is ShownRecord {
  return record !== undefined && record.kind !== 'forgotten';
}

export function cardOf(record: ShownRecord, snippet: string = snippetOf(record)): Card {
  const observation = record.kind === 'observation' ? record : undefined;
  return {
    id: record.id,
    category: categoryOf(record),
    label: record.kind === 'response' && record.origin === 'subagent' ? 'subagent report' : labelOf(record),
    title: titleOf(record),
    project: record.project,
    at: lastActive(record),
    snippet,
    good: observation?.status ? observation.status === 'resolved' : observation?.passed,
    recurrence: observation?.status && observation.recurrence,
    branch: ('branch' in record && record.branch) || undefined,
    author: record.author,
  };
}

/** Undefined for a record that is not there, or has been forgotten. */
export function cardFor(store: Store, id: string | undefined): Card | undefined {
  const record = id === undefined ? undefined : getRecord(store, id);
  return isShown(record) ? cardOf(record) : undefined;
}

export function sessionCard(store: Store, sessionId: string): Card | undefined {
  return cardFor(store, sessionRecordId(sessionId));
}

export function recallOf(store: Store, { at, occasion, size, ids, session_id }: RecallEntry): Recall {
  const cards = ids.flatMap((id) => cardFor(store, id) ?? []);
  return { at, occasion, size, cards, forgotten: ids.length - cards.length, session: sessionCard(store, session_id) };
}

/** What the title leaves unsaid. */
function snippetOf(record: ShownRecord): string {
  if (record.kind === 'response') {
    const prose = record.text
      .slice(0, SNIPPET_LENGTH * 5)
      .replace(/^ *(?:#{1,6} .*|[`~]{3}.*|\|.*|-{3,}|[-*>] )/gm, '');
    const plain = withoutMarkup(prose);
    const opening = `${record.title}. `;
    return clip(plain.startsWith(opening) ? plain.slice(opening.length) : plain, SNIPPET_LENGTH);
  }
  if (record.kind !== 'observation') return '';
  return oneLine(
    record.fix ? `Fix: ${record.fix.summary}` : (record.reason ?? record.command ?? record.files.join(', ')),
    SNIPPET_LENGTH,
  );
}
