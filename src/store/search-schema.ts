/**
 * FTS5 serves as a store of posting lists that is cheap to append to. It holds no text and does no ranking: see
 * `search-layout.ts` for what its tokens and row ids mean.
 */
export const SEARCH_SCHEMA: string = `
  CREATE VIRTUAL TABLE search_index USING fts5(
    tokens, content = '', contentless_delete = 1, detail = none, tokenize = "ascii tokenchars '!.+#'"
  );
  CREATE VIRTUAL TABLE search_postings USING fts5vocab(search_index, instance);

  CREATE TABLE search_projects (number INTEGER PRIMARY KEY, project TEXT NOT NULL UNIQUE);

  CREATE TABLE search_sessions (
    number INTEGER PRIMARY KEY,
    project INTEGER NOT NULL,
    session_id TEXT NOT NULL,
    records INTEGER NOT NULL DEFAULT 0,
    length INTEGER NOT NULL DEFAULT 0,
    lessons INTEGER NOT NULL DEFAULT 0,
    lessons_length INTEGER NOT NULL DEFAULT 0,
    began TEXT NOT NULL,
    ended TEXT NOT NULL,
    UNIQUE (project, session_id)
  );

  CREATE INDEX failures_to_recall ON records (
    project, body ->> '$.last_seen_at', body ->> '$.status', body ->> '$.recurrence', body ->> '$.fix.command' NOT NULL
  ) WHERE type = 'failed_attempt' AND body ->> '$.slip' IS NOT 1;

  CREATE INDEX notes_that_supersede ON records (body ->> '$.supersedes', project, created_at) WHERE kind = 'note';

  CREATE TABLE recall_log (
    seq INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    session_id TEXT NOT NULL,
    agent_id TEXT,
    occasion TEXT NOT NULL,
    at TEXT NOT NULL,
    size INTEGER NOT NULL,
    ids TEXT NOT NULL
  );
  CREATE INDEX recall_log_by_session ON recall_log (session_id);
`;
