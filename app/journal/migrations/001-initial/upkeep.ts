const reviseDaysOf = (noteIds: string): string => `
  UPDATE log_days SET revision = revision + 1 WHERE date IN (
    SELECT date FROM fragment_notes JOIN resonances USING (fragment_id) JOIN episodes ON episodes.id = episode_id
    WHERE note_id IN (${noteIds})
  );`;

export const upkeepTables = `
-- A day's dream-log is written again whenever its files are behind its revision, so a crash only delays it.
CREATE TABLE log_days (
  date TEXT PRIMARY KEY,
  revision INTEGER NOT NULL DEFAULT 1,
  own_revision INTEGER,
  copy_revision INTEGER,
  copy_folder TEXT
) STRICT;
CREATE TRIGGER revise_log_on_resonance AFTER INSERT ON resonances BEGIN
  INSERT INTO log_days (date) SELECT date FROM episodes WHERE id = new.episode_id
  ON CONFLICT DO UPDATE SET revision = revision + 1;
END;
CREATE TRIGGER revise_log_on_note AFTER UPDATE ON notes
  WHEN (old.path, old.title, old.state) <> (new.path, new.title, new.state)
  BEGIN ${reviseDaysOf('new.id')} END;
CREATE TRIGGER revise_log_on_mute AFTER INSERT ON mutes
  BEGIN ${reviseDaysOf('SELECT id FROM hidden_notes')} END;
CREATE TRIGGER revise_log_on_unmute BEFORE DELETE ON mutes
  BEGIN ${reviseDaysOf('SELECT id FROM hidden_notes')} END;

CREATE TABLE leases (
  name TEXT PRIMARY KEY,
  token TEXT NOT NULL,
  pid INTEGER NOT NULL,
  renewed_ms INTEGER NOT NULL,
  duration_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  at_ms INTEGER NOT NULL,
  outcome TEXT NOT NULL,
  reason TEXT
) STRICT;

CREATE TABLE notices (
  id INTEGER PRIMARY KEY,
  at_ms INTEGER NOT NULL,
  message TEXT NOT NULL UNIQUE,
  printed INTEGER NOT NULL DEFAULT 0,
  dismissed INTEGER NOT NULL DEFAULT 0
) STRICT;
`;
