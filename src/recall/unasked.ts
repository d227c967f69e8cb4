import type { Settings } from '../memory/settings.ts';
import type { Searchable } from '../store/search-text.ts';
import type { Store } from '../store/store.ts';
import { forPrompt } from './about-prompt.ts';
import { afterCompaction, forSessionStart } from './briefing.ts';
import { lineOf, titleOf } from './describe.ts';
import { forFailure, forSubagent } from './failures.ts';
import { type Context, contextOf, type LoggedOccasion, occasionOf } from './log.ts';
import { fitted } from './quote.ts';
import type { Entry, Recalled, RecallRequest } from './request.ts';
import { stalenessOf } from './staleness.ts';
import { noteSuperseding } from './superseded.ts';

export { noteRecalled } from './log.ts';
export type { Recalled, RecallOccasion, RecallRequest } from './request.ts';

/** The setting that turns each occasion off, and the most characters that may be said on it. */
export const OCCASIONS: Record<LoggedOccasion, { setting: keyof Settings['recall']; budget: number }> = {
  'session-start': { setting: 'sessionStart', budget: 4000 },
  compact: { setting: 'afterCompaction', budget: 4000 },
  prompt: { setting: 'prompts', budget: 1500 },
  failure: { setting: 'failures', budget: 2200 },
  'subagent-start': { setting: 'subagents', budget: 1500 },
};

const PREFACE = "From this project's memory; read more with jotkeep's `get` tool or `jotkeep show ID`.";

/** What the model should be told now, or null for silence. It only reads: `noteRecalled` records that it was told. */
export function recallUnasked(store: Store, request: RecallRequest, settings: Settings['recall']): Recalled | null {
  const { setting, budget } = OCCASIONS[occasionOf(request)];
  const entries = settings[setting] ? entriesFor(store, request) : [];
  if (entries.length === 0) return null;

  const records = entries.map(({ record }) => record);
  const stale = stalenessOf(store, records, request.root, request.branch);
  const lines = entries.map((entry) => {
    const { record, says, at, supersededBy = noteSuperseding(store, record)?.id } = entry;
    return { ...entry, line: lineOf(record, says, request.now, { at, supersededBy, ...stale.get(record.id) }) };
  });
  const { text, shown } = fitted(PREFACE, lines, budget);
  if (shown.length === 0) return null;
  return { text, items: shown.map(({ record, why }) => ({ id: record.id, title: titleOf(record), why })) };
}

function entriesFor(store: Store, request: RecallRequest): Entry[] {
  const { occasion } = request;
  if (occasionOf(request) === 'compact') return afterCompaction(store, request);
  // Most prompts come to nothing before anyone needs to know what the context holds.
  let known: Context | undefined;
  const context = (): Context => {
    known ??= contextOf(store, request);
    return known;
  };
  const isNews = (record: Searchable): boolean => !isInContext(record, request, context());
  switch (occasion.type) {
    case 'session-start':
      return forSessionStart(store, request, isNews);
    case 'prompt':
      return forPrompt(store, request, occasion.text, isNews);
    case 'failure':
      return forFailure(store, request, context(), occasion.id);
    case 'subagent-start':
      return forSubagent(store, request).filter(({ record }) => isNews(record));
  }
}

function isInContext(record: Searchable, request: RecallRequest, { since, told }: Context): boolean {
  if (!request.agentId && request.occasion.type !== 'subagent-start') {
    if (record.session_id === request.sessionId && record.created_at >= since) return true;
  }
  // A briefing gives only an answer's title, so a prompt about it may still bring the passage that matters.
  const needsMore = record.kind === 'response' && request.occasion.type === 'prompt';
  return told.some(({ id, occasion }) => id === record.id && !(needsMore && occasion !== 'prompt'));
}
