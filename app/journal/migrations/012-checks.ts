export const checkTables = `
-- What the user's own agent said of a card. The basis is a digest of the passages that it was sent.
CREATE TABLE checks (
  fragment_id INTEGER PRIMARY KEY REFERENCES fragments ON DELETE CASCADE,
  basis TEXT NOT NULL,
  answer TEXT NOT NULL
) STRICT;

-- The notes that an answer names, which the agent may have opened.
CREATE TABLE check_notes (
  fragment_id INTEGER NOT NULL REFERENCES checks ON DELETE CASCADE,
  note_id INTEGER NOT NULL REFERENCES notes,
  PRIMARY KEY (fragment_id, note_id)
) STRICT;

-- Every start counts against the daily cap, whatever became of it.
CREATE TABLE check_days (date TEXT PRIMARY KEY, runs INTEGER NOT NULL) STRICT;
`;
