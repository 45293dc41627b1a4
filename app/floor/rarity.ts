/** A handful of notes says little about what is common, so every folder is taken to be this much larger. */
const UNSEEN_NOTES = 50;

/** From 1, for what only two notes hold, down to 0 for what all of a large folder holds. */
export function rarity(holders: number, notes: number): number {
  if (holders <= 2) return 1;
  const surprise = Math.log((notes + UNSEEN_NOTES) / holders) / Math.log((notes + UNSEEN_NOTES) / 2);
  return Math.max(0, surprise * (1 - (holders - 2) / (notes - 1)));
}
