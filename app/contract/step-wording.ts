const SKIPS: Readonly<Record<string, string>> = {
  nothing_written: 'nothing was written',
  already_read: 'nothing new was written',
  no_candidates: 'no pair awaits an opinion',
  no_strong_emotion: 'the day held no strong feeling',
  already_dreamed: 'the day has its dream',
  over_budget: "today's budget is used up",
};

/** A step's reason in plain words. Scripts get the reason itself. */
export function reasonInWords(reason: string): string {
  return /^[a-z_]+$/.test(reason) ? (SKIPS[reason] ?? reason.replaceAll('_', ' ')) : reason;
}
