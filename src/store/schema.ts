import { SEARCH_SCHEMA } from './search-schema.ts';
import { SYNC_SCHEMA } from './sync-schema.ts';

const FORMAT_1 = `
CREATE TABLE records (
  seq INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  kind TEXT NOT NULL,
  type TEXT, -- an observation's type, or a response's verdict
  project TEXT NOT NULL,
  session_id TEXT NOT NULL,
  created_at TEXT NOT NULL,
  body TEXT NOT NULL
);
CREATE INDEX records_by_project ON records (project, kind, type, created_at);
CREATE INDEX records_by_session ON records (session_id, kind, created_at);
CREATE INDEX records_by_time ON records (created_at, id, project);
CREATE INDEX records_worth_saving ON records (project, length(body ->> '$.text')) WHERE type = 'save';

CREATE TABLE steps (
  session_id TEXT NOT NULL,
  key TEXT NOT NULL,
  project TEXT NOT NULL,
  moment TEXT NOT NULL,
  agent TEXT NOT NULL,
  role TEXT NOT NULL, -- 'prompt', 'response', 'call', or 'quiet' for what is no context to any other step
  source TEXT NOT NULL,
  families TEXT, -- of its run, if it has one
  plans INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session_id, key)
);
CREATE INDEX steps_in_order ON steps (session_id, moment, key, agent, role);
CREATE INDEX steps_that_ran ON steps (project, moment, families) WHERE families IS NOT NULL;
CREATE INDEX steps_that_plan ON steps (session_id, moment) WHERE plans;

CREATE TABLE occurrences (
  session_id TEXT NOT NULL,
  tool_use_id TEXT NOT NULL,
  project TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  moment TEXT NOT NULL,
  closed TEXT, -- the moment of its resolution, or of the failure's next occurrence
  families TEXT,
  fixed INTEGER NOT NULL,
  body TEXT NOT NULL,
  PRIMARY KEY (session_id, tool_use_id)
);
CREATE INDEX occurrences_of_failure ON occurrences (project, fingerprint, moment, tool_use_id, fixed);
CREATE INDEX occurrences_in_order ON occurrences (project, moment, closed, families) WHERE families IS NOT NULL;

CREATE TABLE cursors (
  path TEXT PRIMARY KEY,
  watched_since TEXT, -- set while its session may still be running
  body TEXT
) WITHOUT ROWID;
CREATE INDEX cursors_watched ON cursors (watched_since) WHERE watched_since IS NOT NULL;

CREATE TABLE checkouts (
  root TEXT PRIMARY KEY,
  stamp TEXT NOT NULL,
  project TEXT NOT NULL,
  remote TEXT
) WITHOUT ROWID;

CREATE TABLE former_projects (project TEXT NOT NULL, former TEXT NOT NULL, PRIMARY KEY (project, former)) WITHOUT ROWID;

CREATE TABLE wipes_due (number INTEGER PRIMARY KEY AUTOINCREMENT);

CREATE TABLE unannounced (id TEXT PRIMARY KEY, session_id TEXT NOT NULL, queued_at TEXT NOT NULL) WITHOUT ROWID;
`;

/** Migration N takes a store from format N - 1 to format N. A released migration is never edited. */
export const MIGRATIONS: readonly string[] = [FORMAT_1 + SEARCH_SCHEMA + SYNC_SCHEMA];
