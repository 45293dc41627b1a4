/** A pair says how it was found. Mornings no longer go by its notes' links or ages. */
export const addFoundBy = `
ALTER TABLE resonances ADD COLUMN found_by TEXT NOT NULL DEFAULT 'walk';
ALTER TABLE resonances DROP COLUMN has_quiet_note;
ALTER TABLE resonances DROP COLUMN older_written_ms;
ALTER TABLE resonances DROP COLUMN newer_written_ms;
`;
