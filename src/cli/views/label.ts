import type { ObservationType } from '../../memory/records.ts';
import { labelOf } from '../../recall/describe.ts';
import type { Searchable } from '../../store/search-text.ts';
import type { Style } from '../terminal/terminal.ts';

const STYLES: Partial<Record<ObservationType, Style>> = {
  decision: 'magenta',
  bugfix: 'blue',
  feature: 'blue',
  refactor: 'blue',
};

/** What a record is, in the colour that it has everywhere. */
export function label(record: Searchable): { text: string; style?: Style } {
  if (record.kind === 'observation' && record.slip) return { text: 'slip', style: 'dim' };
  return { text: labelOf(record), style: styleOf(record) };
}

function styleOf(record: Searchable): Style | undefined {
  if (record.kind === 'response') return record.verdict === 'save' ? 'cyan' : 'dim';
  if (record.kind !== 'observation') return record.kind === 'note' ? 'magenta' : 'bold';
  if (record.type === 'vr_check') return record.passed ? 'green' : 'red';
  if (record.type === 'failed_attempt') return record.status === 'resolved' ? 'green' : 'red';
  return STYLES[record.type] ?? 'dim';
}
