export const checkTables = `
-- What the user's own agent said of a fragment or a tidy item. A fragment's basis is a digest of its passages.
CREATE TABLE checks (
  id INTEGER PRIMARY KEY,
  fragment_id INTEGER UNIQUE REFERENCES fragments ON DELETE CASCADE,
  item_id TEXT UNIQUE,
  basis TEXT,
  answer TEXT NOT NULL
) STRICT;

-- The notes that an answer names, which the agent may have opened.
CREATE TABLE check_notes (
  check_id INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE,
  note_id INTEGER NOT NULL REFERENCES notes,
  PRIMARY KEY (check_id, note_id)
) STRICT;

-- Every start counts against the daily cap, whatever became of it.
CREATE TABLE check_days (date TEXT PRIMARY KEY, runs INTEGER NOT NULL) STRICT;
`;
