export const cycleTables = `
CREATE TABLE cycles (
  id INTEGER PRIMARY KEY,
  folder_id INTEGER NOT NULL REFERENCES folders,
  -- The date of the last 02:00 before it began.
  date TEXT NOT NULL,
  model TEXT NOT NULL,
  -- Fixed when it begins, so that stopping and resuming cannot add to them.
  depth TEXT NOT NULL,
  budget_tokens INTEGER NOT NULL,
  budget_seconds REAL NOT NULL,
  started_ms INTEGER NOT NULL,
  ended_ms INTEGER
) STRICT;
CREATE INDEX cycles_by_date ON cycles (date);

CREATE TABLE cycle_phases (
  id INTEGER PRIMARY KEY,
  cycle_id INTEGER NOT NULL REFERENCES cycles,
  phase TEXT NOT NULL,
  status TEXT NOT NULL CHECK (status IN ('running', 'stopped', 'done', 'skipped', 'failed')),
  reason TEXT,
  tokens INTEGER NOT NULL DEFAULT 0,
  seconds REAL NOT NULL DEFAULT 0,
  -- Where to go on from, as JSON. Like an event, it holds no note text.
  checkpoint TEXT NOT NULL DEFAULT 'null',
  UNIQUE (cycle_id, phase)
) STRICT;

CREATE TABLE cycle_events (
  id INTEGER PRIMARY KEY,
  cycle_id INTEGER NOT NULL REFERENCES cycles,
  phase TEXT NOT NULL,
  at_ms INTEGER NOT NULL,
  seconds REAL NOT NULL,
  event TEXT NOT NULL
) STRICT;
CREATE INDEX cycle_events_by_cycle ON cycle_events (cycle_id);

-- Everything that the model writes in a cycle. Those in the state 'staged' are the staging buffer.
CREATE TABLE thoughts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  cycle_id INTEGER NOT NULL REFERENCES cycles,
  kind TEXT NOT NULL CHECK (kind IN ('glimpse', 'gist', 'hypothesis', 'opening')),
  state TEXT NOT NULL CHECK (state IN ('raw', 'staged', 'kept', 'developed', 'discarded')),
  provenance TEXT NOT NULL,
  text TEXT NOT NULL,
  mood TEXT NOT NULL,
  created_ms INTEGER NOT NULL,
  score REAL NOT NULL DEFAULT 0,
  marker TEXT,
  is_sound INTEGER NOT NULL DEFAULT 0,
  fragment_id INTEGER UNIQUE REFERENCES fragments ON DELETE CASCADE
) STRICT;
CREATE INDEX thoughts_by_cycle ON thoughts (cycle_id, kind);

CREATE TABLE thought_sources (
  thought_id INTEGER NOT NULL REFERENCES thoughts ON DELETE CASCADE,
  position INTEGER NOT NULL,
  note_id INTEGER NOT NULL REFERENCES notes,
  quote TEXT NOT NULL,
  PRIMARY KEY (thought_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX thought_sources_by_note ON thought_sources (note_id);

CREATE VIEW visible_thoughts AS
  SELECT * FROM thoughts WHERE id NOT IN (SELECT thought_id FROM thought_sources WHERE note_id IN hidden_notes);

CREATE TRIGGER forget_thoughts AFTER UPDATE OF forgotten_ms ON notes BEGIN
  DELETE FROM thoughts WHERE id IN (SELECT thought_id FROM thought_sources WHERE note_id = new.id);
END;
`;
