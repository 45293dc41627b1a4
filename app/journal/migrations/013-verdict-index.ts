/** Taste learns from the latest verdicts, each time that a morning is chosen or counted. */
export const verdictIndex =
  'CREATE INDEX fragments_by_verdict_time ON fragments (judged_ms) WHERE verdict IS NOT NULL;';
