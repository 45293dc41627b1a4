export const noteTables = `
CREATE TABLE folders (
  id INTEGER PRIMARY KEY,
  path TEXT NOT NULL UNIQUE,
  -- Known from --notes alone: the command line's log includes it, and the tray's morning does not.
  ad_hoc INTEGER NOT NULL,
  dreamt INTEGER NOT NULL DEFAULT 0,
  problem TEXT,
  read_ms INTEGER,
  dialect TEXT,
  note_count INTEGER,
  link_count INTEGER,
  skipped_count INTEGER
) STRICT;

-- Only notes that something was derived from have a row.
CREATE TABLE notes (
  id INTEGER PRIMARY KEY,
  folder_id INTEGER NOT NULL REFERENCES folders,
  path TEXT NOT NULL,
  title TEXT NOT NULL,
  -- What the note is recognised by after a move.
  fingerprint TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('present', 'unavailable', 'excluded', 'gone')),
  -- Setting this fires the triggers that delete whatever was derived from the note.
  forgotten_ms INTEGER
) STRICT;
CREATE INDEX notes_by_path ON notes (folder_id, path);

-- "Never this note" and "never this folder".
CREATE TABLE mutes (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  folder_id INTEGER NOT NULL REFERENCES folders,
  note_id INTEGER REFERENCES notes,
  subfolder TEXT,
  CHECK ((note_id IS NULL) <> (subfolder IS NULL))
) STRICT;

-- Nothing derived from one of these may be shown, exported or put into a prompt.
CREATE VIEW hidden_notes AS
  SELECT id FROM notes WHERE state = 'excluded'
  UNION SELECT note_id FROM mutes WHERE note_id IS NOT NULL
  UNION SELECT notes.id FROM mutes JOIN notes USING (folder_id)
    WHERE substr(notes.path, 1, length(subfolder) + 1) = subfolder || '/';
`;
