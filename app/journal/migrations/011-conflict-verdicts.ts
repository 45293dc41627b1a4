/** A chat model's reading of a conflict. The key is a digest of its two sentences. */
export const addConflictVerdicts = `
CREATE TABLE conflict_verdicts (key TEXT PRIMARY KEY, verdict TEXT NOT NULL) STRICT;
`;
