// The tuned numbers of the tidy list. They are apart from the morning's, since no stored score depends on them.

export const MENTION = {
  /** Power of the name's rarity, by how many notes use it. */
  rarityPower: 1.3,
  /** Power of how often the note uses the name, up to `maxTimes`. */
  timesPower: 0.3,
  maxTimes: 4,
  /** Multipliers for a name of one word, and for one that is an everyday word, such as "Time". */
  oneWord: 0.6,
  everydayWord: 0.2,
  /** Multiplier for a word that has only the name's stem, as "emergent" has for "Emergence". */
  derivedWord: 0.25,
  /** What a name is worth between two notes that have nothing else in common, as a cosine. */
  bareSupport: 0.03,
  /** What a neighbour that only these two notes share adds to their cosine. */
  sharedNeighbour: 0.1,
  /** Power of the named note's links, up to `maxLinks`: people link to what they already link. */
  linksPower: 0.3,
  maxLinks: 40,
  /** Multiplier for each better mention of the same note, or in it, so that none fills the top of the list. */
  perRepeat: 0.9,
  maxRepeats: 10,
};

/** A missing page is listed when this many notes link to it. */
export const MIN_UNWRITTEN_LINKERS = 2;
