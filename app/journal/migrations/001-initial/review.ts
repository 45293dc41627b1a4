export const reviewTables = `
CREATE TABLE mornings (
  date TEXT PRIMARY KEY,
  -- Places that the user added by asking for more.
  extra_places INTEGER NOT NULL DEFAULT 0
) STRICT;

-- A card on a morning; the ids give their order.
CREATE TABLE showings (
  id INTEGER PRIMARY KEY,
  date TEXT NOT NULL REFERENCES mornings,
  fragment_id INTEGER NOT NULL REFERENCES fragments ON DELETE CASCADE,
  later INTEGER NOT NULL DEFAULT 0,
  UNIQUE (date, fragment_id)
) STRICT;
CREATE INDEX showings_by_fragment ON showings (fragment_id);

-- An edit is recorded as 'writing' or 'undoing' before the file is touched, and settled after a crash.
CREATE TABLE writes (
  id INTEGER PRIMARY KEY,
  fragment_id INTEGER NOT NULL UNIQUE REFERENCES fragments ON DELETE CASCADE,
  -- The note that was added to; null where the edit made a new one.
  note_id INTEGER REFERENCES notes,
  path TEXT NOT NULL,
  text TEXT NOT NULL,
  addition TEXT NOT NULL,
  before_hash TEXT,
  state TEXT NOT NULL CHECK (state IN ('writing', 'written', 'undoing'))
) STRICT;

CREATE TABLE undo_steps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL CHECK (kind IN ('verdict', 'later', 'mute', 'write')),
  fragment_id INTEGER REFERENCES fragments ON DELETE CASCADE,
  showing_id INTEGER REFERENCES showings ON DELETE CASCADE,
  mute_id INTEGER REFERENCES mutes ON DELETE CASCADE,
  write_id INTEGER REFERENCES writes ON DELETE CASCADE,
  -- The verdict that this one replaced.
  verdict TEXT,
  dismissed_as TEXT,
  remark TEXT,
  judged_ms INTEGER
) STRICT;
CREATE INDEX undo_steps_by_fragment ON undo_steps (fragment_id);
CREATE INDEX undo_steps_by_showing ON undo_steps (showing_id);

CREATE TABLE taste_resets (at_ms INTEGER NOT NULL) STRICT;
`;
