export const repairTable = `
-- The tidy items that deep sleep found for the morning. It holds no words: they are derived again to be shown.
CREATE TABLE repairs (
  -- What its dismissal would be stored as.
  key TEXT PRIMARY KEY,
  item_id TEXT NOT NULL,
  folder_id INTEGER NOT NULL REFERENCES folders ON DELETE CASCADE,
  -- Its place among those of its type, or null once deep sleep no longer finds it.
  rank INTEGER,
  -- The last morning that it had a place in.
  date TEXT,
  is_later INTEGER NOT NULL DEFAULT 0
) STRICT;
`;
