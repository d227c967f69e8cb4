import type { MemoryRecord } from '../memory/records.ts';
import type { Store } from './store.ts';

function wordsOf(record: MemoryRecord): string {
  if (record.kind === 'observation') return `${record.title}\n${record.detail}`;
  if (record.kind === 'session') return record.goal ?? '';
  return 'text' in record ? record.text : '';
}

export function indexRecord(store: Store, seq: number, record: MemoryRecord, previous: MemoryRecord | null): void {
  const words = wordsOf(record);
  if (previous && wordsOf(previous) === words) return;
  store.run('INSERT OR REPLACE INTO search_index (rowid, words) VALUES (?, ?)', seq, words);
}

export function unindexRecord(store: Store, seq: number, _record: MemoryRecord): void {
  store.run('DELETE FROM search_index WHERE rowid = ?', seq);
}

export function purgeIndex(store: Store): void {
  store.run(`INSERT INTO search_index (search_index) VALUES ('optimize')`);
}
