export const addFoundBy = `ALTER TABLE resonances ADD COLUMN found_by TEXT NOT NULL DEFAULT 'walk'`;
