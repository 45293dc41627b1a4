export const scheduleTables = `
-- At most one row: the ledger of schedule/ledger.ts.
CREATE TABLE schedule (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  boot_ms INTEGER NOT NULL,
  written_ms INTEGER NOT NULL,
  dreamt_ms INTEGER,
  tried_ms INTEGER,
  day_date TEXT,
  day_ends_ms INTEGER NOT NULL,
  day_episodes_before INTEGER NOT NULL,
  paused INTEGER NOT NULL,
  paused_until_ms INTEGER,
  announced_ms INTEGER
) STRICT;

-- For lull doctor: the health of an idle source that only the app can ask.
CREATE TABLE idle_sources (
  name TEXT PRIMARY KEY,
  health TEXT NOT NULL,
  since_ms INTEGER NOT NULL
) STRICT;
`;
