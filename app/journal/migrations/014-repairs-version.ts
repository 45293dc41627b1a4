/** Stands for all that a folder's repairs were last found from. */
export const addRepairsVersion = 'ALTER TABLE folders ADD COLUMN repairs_version TEXT;';
