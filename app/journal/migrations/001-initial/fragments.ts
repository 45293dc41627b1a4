export const fragmentTables = `
CREATE TABLE episodes (
  id INTEGER PRIMARY KEY,
  trigger TEXT NOT NULL,
  -- It ran only over folders that are not in the settings.
  ad_hoc INTEGER NOT NULL,
  at_ms INTEGER NOT NULL,
  -- As the user's clock showed them, so that travel moves no dream to another day.
  date TEXT NOT NULL,
  time TEXT NOT NULL
) STRICT;
CREATE INDEX episodes_by_date ON episodes (date);

-- Every pair ever found. It outlives a forgotten fragment, so that a judged pair cannot return.
CREATE TABLE pairs (
  low_note INTEGER NOT NULL REFERENCES notes,
  high_note INTEGER NOT NULL REFERENCES notes,
  twin INTEGER NOT NULL,
  PRIMARY KEY (low_note, high_note),
  CHECK (low_note < high_note)
) STRICT, WITHOUT ROWID;

CREATE TABLE fragments (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL CHECK (kind IN ('resonance', 'glimpse', 'hypothesis')),
  folder_id INTEGER NOT NULL REFERENCES folders,
  created_ms INTEGER NOT NULL,
  score REAL NOT NULL,
  verdict TEXT CHECK (verdict IN ('promoted', 'dismissed')),
  dismissed_as TEXT CHECK (dismissed_as IN ('obvious', 'unrelated')),
  remark TEXT,
  judged_ms INTEGER,
  retired TEXT CHECK (retired IN ('linked', 'gone', 'faded'))
) STRICT;
CREATE INDEX fragments_by_state ON fragments (verdict, retired);

-- Every note that a fragment quotes or names.
CREATE TABLE fragment_notes (
  fragment_id INTEGER NOT NULL REFERENCES fragments ON DELETE CASCADE,
  role TEXT NOT NULL CHECK (role IN ('end', 'path', 'named', 'source')),
  position INTEGER NOT NULL,
  note_id INTEGER NOT NULL REFERENCES notes,
  quote TEXT,
  PRIMARY KEY (fragment_id, role, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX fragment_notes_by_note ON fragment_notes (note_id);

CREATE TABLE resonances (
  fragment_id INTEGER PRIMARY KEY REFERENCES fragments ON DELETE CASCADE,
  episode_id INTEGER NOT NULL REFERENCES episodes,
  from_note INTEGER NOT NULL REFERENCES notes,
  to_note INTEGER NOT NULL REFERENCES notes,
  lane TEXT NOT NULL,
  evidence_kind TEXT NOT NULL,
  has_quiet_note INTEGER NOT NULL,
  older_written_ms REAL NOT NULL,
  newer_written_ms REAL NOT NULL,
  -- The version of the folder that it was last scored against.
  folder_version TEXT NOT NULL,
  receipts TEXT NOT NULL
) STRICT;
CREATE INDEX resonances_by_episode ON resonances (episode_id);

CREATE TABLE opinions (
  fragment_id INTEGER PRIMARY KEY REFERENCES fragments ON DELETE CASCADE,
  model TEXT NOT NULL,
  keep INTEGER NOT NULL,
  sentence TEXT NOT NULL
) STRICT;

CREATE TABLE ideas (
  fragment_id INTEGER PRIMARY KEY REFERENCES fragments ON DELETE CASCADE,
  text TEXT NOT NULL,
  model TEXT NOT NULL,
  provenance TEXT NOT NULL,
  confidence REAL NOT NULL,
  marker TEXT,
  -- Good enough for a morning.
  offered INTEGER NOT NULL
) STRICT;

CREATE VIEW visible_fragments AS
  SELECT fragments.*, folders.path AS folder FROM fragments JOIN folders ON folders.id = folder_id
  WHERE fragments.id NOT IN (SELECT fragment_id FROM fragment_notes WHERE note_id IN hidden_notes);

CREATE VIRTUAL TABLE fragment_words USING fts5 (
  words, content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER unindex_fragment AFTER DELETE ON fragments BEGIN
  DELETE FROM fragment_words WHERE rowid = old.id;
END;

CREATE TRIGGER forget_fragments AFTER UPDATE OF forgotten_ms ON notes BEGIN
  DELETE FROM fragments WHERE id IN (SELECT fragment_id FROM fragment_notes WHERE note_id = new.id);
END;
`;
