export const sleepTables = `
-- Hosts that the user has agreed to send notes to. Kept out of the settings, which scripts edit and syncs copy.
CREATE TABLE consents (
  host TEXT PRIMARY KEY,
  given_ms INTEGER NOT NULL
) STRICT;

-- A call is added at its worst case before it is made, and corrected afterwards.
CREATE TABLE model_costs (
  date TEXT PRIMARY KEY,
  tokens INTEGER NOT NULL,
  seconds REAL NOT NULL
) STRICT;

-- The last unattended sleep of each night, by the date of the 02:00 before it.
CREATE TABLE unattended_nights (
  date TEXT PRIMARY KEY,
  outcome TEXT NOT NULL CHECK (outcome IN ('done', 'stopped', 'failed')),
  failures INTEGER NOT NULL,
  at_ms INTEGER NOT NULL
) STRICT;

-- Pairs on which a model gave no usable opinion. At temperature 0 it would give the same again.
CREATE TABLE failed_opinions (
  fragment_id INTEGER NOT NULL REFERENCES fragments ON DELETE CASCADE,
  model TEXT NOT NULL,
  PRIMARY KEY (fragment_id, model)
) STRICT;

-- The passages that light sleep has been through, with a feeling or without.
CREATE TABLE passages_read (
  hash TEXT PRIMARY KEY,
  written_ms INTEGER NOT NULL
) STRICT;

CREATE TABLE anchors (
  hash TEXT PRIMARY KEY,
  -- Null for a passage of a conversation.
  note_id INTEGER REFERENCES notes,
  passage TEXT NOT NULL,
  written_ms INTEGER NOT NULL,
  feeling TEXT NOT NULL,
  intensity REAL NOT NULL,
  pleasure REAL NOT NULL,
  arousal REAL NOT NULL,
  dominance REAL NOT NULL,
  -- The one day whose narrative it went into.
  served_day TEXT
) STRICT;

-- The diary: a day has one entry, which is its narrative.
CREATE TABLE narratives (
  day TEXT PRIMARY KEY,
  text TEXT NOT NULL,
  feelings TEXT NOT NULL,
  model TEXT NOT NULL,
  created_ms INTEGER NOT NULL,
  tokens INTEGER NOT NULL,
  seconds REAL NOT NULL
) STRICT;

CREATE TABLE narrative_sources (
  day TEXT NOT NULL REFERENCES narratives ON DELETE CASCADE,
  note_id INTEGER NOT NULL REFERENCES notes,
  PRIMARY KEY (day, note_id)
) STRICT;

CREATE TRIGGER narratives_are_not_updated BEFORE UPDATE ON narratives
BEGIN SELECT RAISE(ABORT, 'A narrative is never changed.'); END;

-- INSERT OR REPLACE would get round the trigger above.
CREATE TRIGGER narratives_are_not_replaced BEFORE INSERT ON narratives
WHEN EXISTS (SELECT 1 FROM narratives WHERE day = NEW.day)
BEGIN SELECT RAISE(ABORT, 'A narrative is never changed.'); END;

CREATE TRIGGER forget_sleep AFTER UPDATE OF forgotten_ms ON notes WHEN NEW.forgotten_ms IS NOT NULL
BEGIN
  DELETE FROM anchors WHERE note_id = NEW.id;
  DELETE FROM narratives WHERE day IN (SELECT day FROM narrative_sources WHERE note_id = NEW.id);
END;
`;
