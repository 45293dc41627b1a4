import { existsSync, readFileSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { replaceFile } from '../../home/files.ts';

/** Takes a column's CHECK away, which SQLite can do only by replacing the column. */
const withoutCheck = (table: string, column: string): string => `
ALTER TABLE ${table} ADD COLUMN unchecked TEXT NOT NULL DEFAULT '';
UPDATE ${table} SET unchecked = ${column};
ALTER TABLE ${table} DROP COLUMN ${column};
ALTER TABLE ${table} RENAME COLUMN unchecked TO ${column};`;

const quoteOf = (text: string): string => `json_object('text', ${text}, 'line', 1, 'marks', json('[]'))`;

const NOTES = `
UPDATE notes SET state = 'excluded' WHERE id IN hidden_notes;
DROP TRIGGER forget_fragments;
DROP TRIGGER forget_thoughts;
DROP TRIGGER forget_sleep;
DROP TRIGGER revise_log_on_note;
DROP TRIGGER revise_log_on_mute;
DROP TRIGGER revise_log_on_unmute;
DROP VIEW visible_fragments;
DROP VIEW visible_thoughts;
DROP VIEW hidden_notes;
${withoutCheck('notes', 'state')}
${withoutCheck('fragments', 'kind')}
ALTER TABLE notes DROP COLUMN forgotten_ms;
-- The version of the note that its citations were last checked against.
ALTER TABLE notes ADD COLUMN checked_version TEXT;
-- Changes when the folder's excluded notes do.
ALTER TABLE folders ADD COLUMN excluded_version TEXT;
-- For twins: the version of the folder in which they were last found to be so.
ALTER TABLE pairs ADD COLUMN folder_version TEXT;
`;

const CITATIONS = `
-- Every note that a fragment, a thought or a diary entry quotes or names. No other table holds a passage.
CREATE TABLE citations (
  id INTEGER PRIMARY KEY,
  fragment_id INTEGER REFERENCES fragments ON DELETE CASCADE,
  thought_id INTEGER REFERENCES thoughts ON DELETE CASCADE,
  day TEXT REFERENCES narratives ON DELETE CASCADE,
  role TEXT NOT NULL,
  note_id INTEGER NOT NULL REFERENCES notes,
  -- As JSON, in the note's words of today. Its text is empty if the passage is gone.
  quote TEXT,
  -- The quote as it was taken, while the note lacks it. It is never shown, and serves to find the passage again.
  first_quote TEXT,
  CHECK ((fragment_id IS NOT NULL) + (thought_id IS NOT NULL) + (day IS NOT NULL) = 1)
) STRICT;
CREATE INDEX citations_by_fragment ON citations (fragment_id) WHERE fragment_id IS NOT NULL;
CREATE INDEX citations_by_thought ON citations (thought_id) WHERE thought_id IS NOT NULL;
CREATE INDEX citations_by_day ON citations (day) WHERE day IS NOT NULL;
CREATE INDEX citations_by_note ON citations (note_id);

INSERT INTO citations (fragment_id, role, note_id, quote)
  SELECT fragment_id, iif(role = 'end', iif(position = 0, 'from', 'to'), role), note_id,
    CASE role
      WHEN 'end' THEN receipts -> iif(position = 0, '$.fromQuote', '$.toQuote')
      WHEN 'source' THEN ${quoteOf("coalesce(quote, '')")}
    END
  FROM fragment_notes LEFT JOIN resonances USING (fragment_id)
  ORDER BY fragment_id, fragment_notes.role, position;
INSERT INTO citations (fragment_id, role, note_id, quote)
  SELECT r.fragment_id, 'hop', note_id, json_remove(hop.value, '$.forward')
  FROM resonances AS r, json_each(receipts, '$.hops') AS hop
  JOIN fragment_notes AS n ON n.fragment_id = r.fragment_id AND role = 'path'
    AND position = hop.key + 1 - (hop.value ->> '$.forward')
  ORDER BY r.fragment_id, hop.key;
INSERT INTO citations (thought_id, role, note_id, quote)
  SELECT thought_id, 'source', note_id, ${quoteOf('quote')} FROM thought_sources ORDER BY thought_id, position;
INSERT INTO citations (day, role, note_id) SELECT day, 'named', note_id FROM narrative_sources;
INSERT INTO citations (day, role, note_id, quote)
  SELECT day, 'source', note_id, ${quoteOf('passage')}
  FROM anchors JOIN narratives ON day = served_day WHERE note_id IS NOT NULL;
DROP TABLE fragment_notes;
DROP TABLE thought_sources;
DROP TABLE narrative_sources;

UPDATE resonances SET receipts = json_remove(receipts, '$.fromQuote', '$.toQuote', '$.hops');
ALTER TABLE resonances RENAME COLUMN receipts TO reasons;
-- The reasons as they were found, while the notes no longer bear them out. Like first_quote, never shown.
ALTER TABLE resonances ADD COLUMN first_reasons TEXT;
-- It faded because it no longer scores enough, and not because stronger pairs took its place.
ALTER TABLE resonances ADD COLUMN is_weak INTEGER NOT NULL DEFAULT 0;
UPDATE resonances SET folder_version = '' WHERE fragment_id IN (SELECT id FROM fragments WHERE retired = 'faded');
-- Lull words such an opening when it is read, with the notes' titles of that day.
UPDATE thoughts SET text = '' WHERE kind = 'opening' AND provenance = 'plain';

-- Nothing derived from one of these may be shown, exported or put into a prompt.
CREATE VIEW hidden_notes AS SELECT id FROM notes WHERE state IN ('excluded', 'unreadable');
CREATE VIEW hidden_citations AS SELECT * FROM citations WHERE note_id IN hidden_notes;
CREATE VIEW visible_fragments AS
  SELECT fragments.*, folders.path AS folder FROM fragments JOIN folders ON folders.id = folder_id
  WHERE fragments.id NOT IN (SELECT fragment_id FROM hidden_citations WHERE fragment_id IS NOT NULL);
CREATE VIEW visible_thoughts AS
  SELECT * FROM thoughts WHERE id NOT IN (SELECT thought_id FROM hidden_citations WHERE thought_id IS NOT NULL);
CREATE VIEW visible_narratives AS
  SELECT * FROM narratives WHERE day NOT IN (SELECT day FROM hidden_citations WHERE day IS NOT NULL);
-- An opinion speaks of the passages as they were.
CREATE VIEW visible_opinions AS
  SELECT opinions.* FROM opinions JOIN resonances USING (fragment_id) WHERE first_reasons IS NULL;

CREATE TRIGGER revise_log_on_note AFTER UPDATE ON notes
WHEN (old.path, old.title, old.state) <> (new.path, new.title, new.state)
BEGIN
  UPDATE log_days SET revision = revision + 1 WHERE date IN (
    SELECT date FROM citations JOIN resonances USING (fragment_id) JOIN episodes ON episodes.id = episode_id
    WHERE note_id = new.id
  );
END;
`;

const LIGHT_SLEEP = `
-- A file's time has fractions of a millisecond.
ALTER TABLE passages_read RENAME TO old_passages_read;
CREATE TABLE passages_read (hash TEXT PRIMARY KEY, written_ms REAL NOT NULL) STRICT;
INSERT INTO passages_read SELECT * FROM old_passages_read;
DROP TABLE old_passages_read;

-- A feeling that light sleep found. Its passage is known only by its hash, and is read from the notes each night.
ALTER TABLE anchors RENAME TO old_anchors;
CREATE TABLE anchors (
  hash TEXT PRIMARY KEY,
  written_ms REAL NOT NULL,
  feeling TEXT NOT NULL,
  intensity REAL NOT NULL,
  pleasure REAL NOT NULL,
  arousal REAL NOT NULL,
  dominance REAL NOT NULL,
  -- The one day whose narrative it went into.
  served_day TEXT
) STRICT;
INSERT INTO anchors
  SELECT hash, written_ms, feeling, intensity, pleasure, arousal, dominance, served_day FROM old_anchors;
DROP TABLE old_anchors;
`;

const EDITS = `
-- An edit is recorded as 'writing' or 'undoing' before a file is touched, and settled after a crash.
CREATE TABLE edits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  fragment_id INTEGER NOT NULL REFERENCES fragments ON DELETE CASCADE,
  state TEXT NOT NULL CHECK (state IN ('writing', 'written', 'undoing')),
  -- An undo did not find it in its files and said so. The next undo passes over it unless it is back.
  is_passed INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX edits_by_fragment ON edits (fragment_id);

-- What an edit does to one file.
CREATE TABLE changes (
  id INTEGER PRIMARY KEY,
  edit_id INTEGER NOT NULL REFERENCES edits ON DELETE CASCADE,
  folder_id INTEGER NOT NULL REFERENCES folders,
  -- The note that was added to, or else the path of the file that was made.
  note_id INTEGER REFERENCES notes,
  path TEXT,
  text TEXT NOT NULL,
  addition TEXT NOT NULL,
  before_hash TEXT,
  landmarks TEXT NOT NULL,
  -- Whether it stood in the file at checked_version. On another git branch it does not, for a while.
  is_present INTEGER NOT NULL DEFAULT 1,
  checked_version TEXT,
  -- The file's bytes, only while an undo rewrites it.
  copy BLOB,
  CHECK ((note_id IS NULL) <> (path IS NULL))
) STRICT;
CREATE INDEX changes_by_edit ON changes (edit_id);

INSERT INTO edits (id, fragment_id, state) SELECT id, fragment_id, state FROM writes;
INSERT INTO changes (edit_id, folder_id, note_id, path, text, addition, before_hash, landmarks)
  SELECT writes.id, folder_id, note_id, iif(note_id IS NULL, path, NULL), text, addition, before_hash, '[]'
  FROM writes JOIN fragments ON fragments.id = fragment_id;

ALTER TABLE undo_steps RENAME TO old_undo_steps;
CREATE TABLE undo_steps (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  kind TEXT NOT NULL,
  fragment_id INTEGER REFERENCES fragments ON DELETE CASCADE,
  showing_id INTEGER REFERENCES showings ON DELETE CASCADE,
  -- An entry of never.json.
  never_id INTEGER,
  edit_id INTEGER REFERENCES edits ON DELETE CASCADE,
  -- The verdict that this one replaced.
  verdict TEXT,
  dismissed_as TEXT,
  remark TEXT,
  judged_ms INTEGER
) STRICT;
INSERT INTO undo_steps
  SELECT id, CASE kind WHEN 'mute' THEN 'never' WHEN 'write' THEN 'edit' ELSE kind END,
    fragment_id, showing_id, mute_id, write_id, verdict, dismissed_as, remark, judged_ms
  FROM old_undo_steps;
DROP TABLE old_undo_steps;
CREATE INDEX undo_steps_by_fragment ON undo_steps (fragment_id);
CREATE INDEX undo_steps_by_showing ON undo_steps (showing_id);
DROP TABLE writes;
DROP TABLE mutes;

-- For a lasting fault, what it concerns. The notice goes when the fault does.
ALTER TABLE notices ADD COLUMN topic TEXT;
UPDATE notices SET topic = 'dream-log' WHERE message LIKE 'The dream-log was not copied.%';
`;

const SELECT_MUTES = `
SELECT mutes.id, folders.path AS folder, subfolder, coalesce(notes.path, '') AS note,
  coalesce(fingerprint, '') AS fingerprint, coalesce(state, 'gone') = 'gone' AS isLost
FROM mutes JOIN folders ON folders.id = mutes.folder_id
LEFT JOIN notes ON notes.id = coalesce(note_id, (
  SELECT id FROM notes WHERE folder_id = mutes.folder_id AND state <> 'gone'
    AND substr(path, 1, length(subfolder) + 1) = subfolder || '/'))`;

/** Adds to the file, since the journal may be a restored backup, or this may be a second try after a crash. */
function moveNeverList(journal: Database, neverFile: string): void {
  const rows = z.array(z.looseObject({ id: z.number(), isLost: z.coerce.boolean() }));
  const mutes = rows.parse(journal.prepare(SELECT_MUTES).all());
  if (mutes.length === 0) return;
  const listed = existsSync(neverFile) ? rows.parse(JSON.parse(readFileSync(neverFile, 'utf8'))) : [];
  const added = mutes.filter(({ id }) => !listed.some((entry) => entry.id === id));
  replaceFile(neverFile, `${JSON.stringify([...listed, ...added], null, 2)}\n`, { mode: 0o600 });
}

/** Gathers every quote in one table, lets an edit span files, and moves the "never" list out of the journal. */
export function toCitations(journal: Database, neverFile: string): void {
  moveNeverList(journal, neverFile);
  journal.exec(NOTES + CITATIONS + LIGHT_SLEEP + EDITS);
}
