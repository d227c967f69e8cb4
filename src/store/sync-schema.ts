/**
 * Triggers note each change, deletions too, in the ledger of every link of its project. Capture need not know of sync,
 * and a project without a link costs it one look into an empty index.
 */
export const SYNC_SCHEMA: string = `
CREATE TABLE sync_links (
  id INTEGER PRIMARY KEY,
  project TEXT NOT NULL,
  server TEXT NOT NULL,
  author TEXT NOT NULL,
  shared_project TEXT NOT NULL,
  everything INTEGER NOT NULL,
  cursor INTEGER NOT NULL DEFAULT 0,
  stamp TEXT,
  UNIQUE (project, server)
);

CREATE TABLE sync_ledger (
  link INTEGER NOT NULL,
  key TEXT NOT NULL, -- a record's id, or an occurrence's session and call with a tab between them
  changes INTEGER NOT NULL DEFAULT 1, -- since the server last confirmed it
  reach INTEGER NOT NULL DEFAULT 0, -- the furthest that any version may have gone: see REACH
  PRIMARY KEY (link, key)
) WITHOUT ROWID;
CREATE INDEX sync_ledger_changed ON sync_ledger (link, key) WHERE changes > 0;

CREATE TRIGGER sync_record_added AFTER INSERT ON records BEGIN
  INSERT INTO sync_ledger (link, key) SELECT id, NEW.id FROM sync_links
  WHERE project = NEW.project AND (NEW.kind = 'forgotten' OR NEW.body ->> '$.author' IS NULL)
  ON CONFLICT DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER sync_record_changed AFTER UPDATE OF body ON records BEGIN
  INSERT INTO sync_ledger (link, key) SELECT id, NEW.id FROM sync_links WHERE project IN (OLD.project, NEW.project)
  ON CONFLICT DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER sync_record_deleted AFTER DELETE ON records BEGIN
  UPDATE sync_ledger SET changes = changes + 1
  WHERE link IN (SELECT id FROM sync_links WHERE project = OLD.project) AND key = OLD.id;
END;
CREATE TRIGGER sync_occurrence_put AFTER INSERT ON occurrences BEGIN
  INSERT INTO sync_ledger (link, key) SELECT id, NEW.session_id || char(9) || NEW.tool_use_id FROM sync_links
  WHERE project = NEW.project AND NEW.body ->> '$.author' IS NULL
  ON CONFLICT DO UPDATE SET changes = changes + 1;
END;
CREATE TRIGGER sync_occurrence_deleted AFTER DELETE ON occurrences BEGIN
  UPDATE sync_ledger SET changes = changes + 1
  WHERE link IN (SELECT id FROM sync_links WHERE project = OLD.project) AND key = OLD.session_id || char(9) || OLD.tool_use_id;
END;
`;
