/** Null until the folder is next read. */
export const addNeedsMultilingual = 'ALTER TABLE folders ADD COLUMN needs_multilingual INTEGER';
