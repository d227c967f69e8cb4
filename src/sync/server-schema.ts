/**
 * The server's side. Members have no right to the tables: they read through a view and write through a function, both
 * of which go by the role that logged in. That is what keeps them from changing or signing one another's records.
 */

const FORMAT_1 = `
CREATE SCHEMA IF NOT EXISTS jotkeep;
CREATE TABLE jotkeep.format (version integer NOT NULL);
INSERT INTO jotkeep.format VALUES (0);

CREATE TABLE jotkeep.batches (
  project text COLLATE "C" NOT NULL,
  number integer NOT NULL,
  stamp uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(),
  role name NOT NULL,
  sent_at timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (project, number)
);

CREATE TABLE jotkeep.entries (
  project text COLLATE "C" NOT NULL,
  key text COLLATE "C" NOT NULL CHECK (length(key) <= 1000),
  role name NOT NULL,
  author text NOT NULL CHECK (length(author) <= 200),
  batch integer NOT NULL,
  shared text CHECK (octet_length(shared) <= 67108864), -- what the team sees
  own text CHECK (octet_length(own) <= 67108864), -- what the author's other machines see in its place
  was_shared boolean NOT NULL,
  forgotten boolean NOT NULL,
  PRIMARY KEY (project, key, role)
);
CREATE INDEX entries_by_batch ON jotkeep.entries (project, batch);

CREATE TABLE jotkeep.remotes (remote text PRIMARY KEY, project text NOT NULL);

CREATE VIEW jotkeep.readable WITH (security_barrier) AS
  SELECT project, batch, key, role, author, shared, CASE WHEN role = session_user THEN own END AS own
  FROM jotkeep.entries WHERE was_shared OR role = session_user;

CREATE FUNCTION jotkeep.send(to_project text, signature text, sent json) RETURNS jotkeep.batches
LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '60s' AS $$
DECLARE
  made jotkeep.batches;
BEGIN
  -- Held until the commit, so batches are numbered in the order in which they become visible, and no cursor skips one.
  PERFORM pg_advisory_xact_lock(hashtext('jotkeep'), hashtext(to_project));
  INSERT INTO jotkeep.batches (project, number, role)
    SELECT to_project, coalesce(max(number), 0) + 1, session_user FROM jotkeep.batches WHERE project = to_project
    RETURNING * INTO made;

  INSERT INTO jotkeep.entries AS old
    SELECT to_project, key, session_user, session_user || coalesce(' (' || signature || ')', ''), made.number,
      CASE WHEN taken IS NULL THEN shared END, own, was_shared OR (shared IS NOT NULL AND taken IS NULL), forgotten
    FROM json_to_recordset(sent) AS new (key text, shared text, own text, was_shared boolean, forgotten boolean)
    -- A key belongs to the role that shared it first.
    LEFT JOIN LATERAL (
      SELECT true AS taken FROM jotkeep.entries AS other
      WHERE (other.project, other.key) = (to_project, new.key) AND other.role <> session_user AND other.shared IS NOT NULL
      LIMIT 1
    ) AS claim ON true
  ON CONFLICT (project, key, role) DO UPDATE
    SET author = excluded.author, batch = excluded.batch, shared = excluded.shared, own = excluded.own,
      was_shared = old.was_shared OR excluded.was_shared, forgotten = excluded.forgotten
    WHERE NOT old.forgotten
      AND (old.author, old.shared, old.own) IS DISTINCT FROM (excluded.author, excluded.shared, excluded.own);
  RETURN made;
END $$;

GRANT SELECT ON jotkeep.format, jotkeep.batches, jotkeep.readable TO PUBLIC;
GRANT SELECT, INSERT ON jotkeep.remotes TO PUBLIC;
`;

/**
 * Migration N takes the server from format N - 1 to format N. A released one is never edited. Grants go to PUBLIC,
 * which leaves one gate for an administrator to open: USAGE on the schema.
 */
export const SERVER_MIGRATIONS: readonly string[] = [FORMAT_1];
