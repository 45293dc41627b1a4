/** Tidy items are derived from the notes each time. Only what the user did with one is stored. */
export const tidyTables = `
-- An edit made for tidy items has no fragment. SQLite can lift NOT NULL only by replacing the column.
DROP INDEX edits_by_fragment;
ALTER TABLE edits RENAME COLUMN fragment_id TO old_fragment_id;
ALTER TABLE edits ADD COLUMN fragment_id INTEGER REFERENCES fragments ON DELETE CASCADE;
UPDATE edits SET fragment_id = old_fragment_id;
ALTER TABLE edits DROP COLUMN old_fragment_id;
CREATE INDEX edits_by_fragment ON edits (fragment_id);

-- As JSON, for a change inside a note.
ALTER TABLE changes ADD COLUMN splices TEXT;

-- The items that an edit was made for, with each of their notes.
CREATE TABLE tidy_edits (
  edit_id INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
  item_id TEXT NOT NULL,
  note_id INTEGER NOT NULL REFERENCES notes
) STRICT;
CREATE INDEX tidy_edits_by_edit ON tidy_edits (edit_id);

-- The key is a digest of the item's note ids and its text.
CREATE TABLE tidy_dismissals (key TEXT PRIMARY KEY, item_id TEXT NOT NULL) STRICT;
ALTER TABLE undo_steps ADD COLUMN dismissal_key TEXT REFERENCES tidy_dismissals ON DELETE CASCADE;
`;
