import { sessionRecordId } from '../memory/ids.ts';
import type { Settings } from '../memory/settings.ts';
import { getRecord } from '../store/records.ts';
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
  const isNews = (record: Searchable): boolean => !isInContext(store, record, request, context());
  switch (occasion.type) {
    case 'session-start':
      // A fork has a new id, but starts with its parent's context, briefing and all.
      return occasion.source === 'fork' ? [] : forSessionStart(store, request, isNews);
    case 'prompt':
      return forPrompt(store, request, occasion.text, isNews, ({ id }) =>
        context().told.some((told) => told.id === id && told.occasion === 'prompt'),
      );
    case 'failure':
      return forFailure(store, request, context(), occasion.id);
    case 'subagent-start':
      return forSubagent(store, request).filter(({ record }) => isNews(record));
  }
}

function isInContext(store: Store, record: Searchable, request: RecallRequest, { since, told }: Context): boolean {
  const isMainThread = !request.agentId && request.occasion.type !== 'subagent-start';
  if (isMainThread && record.created_at >= since && isMadeIn(store, record, request)) return true;
  // A briefing gives only an answer's title, so a prompt about it may still bring the passage that matters.
  const needsMore = record.kind === 'response' && request.occasion.type === 'prompt';
  return told.some(({ id, occasion }) => id === record.id && !(needsMore && occasion !== 'prompt'));
}

/** A note does not say which session wrote it. For a prompt, one from while this session ran is taken to be its own. */
function isMadeIn(store: Store, record: Searchable, { sessionId, occasion }: RecallRequest): boolean {
  if (record.kind !== 'note') return record.session_id === sessionId;
  const began = occasion.type === 'prompt' && getRecord(store, sessionRecordId(sessionId))?.created_at;
  return Boolean(began && record.created_at >= began);
}
