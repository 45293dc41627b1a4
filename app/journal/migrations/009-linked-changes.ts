export const addLinkedChanges = `
-- Its changes depend on each other, so undo takes back all of them or none.
ALTER TABLE edits ADD COLUMN is_indivisible INTEGER NOT NULL DEFAULT 0;
-- Where in the archive the file was moved to.
ALTER TABLE changes ADD COLUMN archived_as TEXT;
-- What the path starts from, for a file outside the folder that the change was made for.
ALTER TABLE changes ADD COLUMN outside_root TEXT;
`;
