/** Edits that were made together share a number here, and one undo takes back all. */
export const addEditBatches = 'ALTER TABLE edits ADD COLUMN batch_id INTEGER';
