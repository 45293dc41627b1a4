export const answerTables = `
-- What the user has left for Lull to sleep on.
CREATE TABLE questions (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  text TEXT NOT NULL UNIQUE,
  asked_ms INTEGER NOT NULL,
  -- The mornings that are still to answer it.
  nights INTEGER NOT NULL,
  answered_ms INTEGER
) STRICT;

-- A question with the passages that answer it, which are its citations. The card outlives the question.
CREATE TABLE question_cards (
  fragment_id INTEGER PRIMARY KEY REFERENCES fragments ON DELETE CASCADE,
  text TEXT NOT NULL,
  slept_on INTEGER NOT NULL
) STRICT;

-- For a pair that starts from the user's writing: when each of its two passages was written.
CREATE TABLE passage_times (
  fragment_id INTEGER PRIMARY KEY REFERENCES fragments ON DELETE CASCADE,
  from_ms REAL NOT NULL,
  to_ms REAL NOT NULL
) STRICT;

-- How far the mornings have got with a folder's new writing.
CREATE TABLE writing_marks (
  folder_id INTEGER PRIMARY KEY REFERENCES folders ON DELETE CASCADE,
  -- The last morning that looked for answers in it.
  date TEXT,
  -- What was written up to this time, by the files' own clock, has had its turn.
  until_ms REAL NOT NULL,
  -- How many answers the last dream foresaw for what was written since.
  expected INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The question that steered the night which wrote it.
ALTER TABLE ideas ADD COLUMN question TEXT;
`;
