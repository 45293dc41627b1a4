// The tuned numbers of deep sleep. Likeness runs from 0 to 1, and test/bench/truth.ts shows what a change does.

export const STATEMENT = {
  /** A note's lead is the first sentences of its first passages. A description counts as a passage. */
  leadPassages: 2,
  leadSentences: 2,
  /** With fewer terms, a sentence that points back at another says nothing by itself. */
  minTermsAlone: 4,
  /** With more, a sentence is long. */
  longTerms: 11,
  maxCharacters: 300,
  perNote: 200,
  /** How many of a folder's ordinary notes are compared, the latest first. */
  ordinaryNotes: 2000,
};

export const LIKENESS = {
  /** Rarity is counted as if there were so many more statements, so that a small memory has no common terms. */
  priorStatements: 300,
  priorCount: 4,
  /** The sentence model's cosine, less the floor and times the slope, is on the scale of shared terms. */
  modelFloor: 0.15,
  modelSlope: 1.25,
  /** How far it raises what the terms give. */
  modelShare: 0.9,
  /** A statement meets this many others through each term, and is compared with the best few. */
  perTerm: 100,
  compared: 8,
};

export const CONFLICT = {
  least: 0.45,
  /** Of what one side denies, the other must affirm this much, and may itself deny no more than that. */
  minDeniedCovered: 0.6,
  maxAlsoDenied: 0.3,
  /** A sentence with this much of A has room for both sides of "A, not B". */
  bothCovered: 0.6,
  /** A sentence with more numbers is a report. */
  maxQuantities: 2,
  /** What two rules are worth that name rivals and nothing else. */
  bareChoice: 0.7,
  /** The least likeness of two choices that share one term. */
  withOneTerm: 0.7,
  /** Multipliers for a ban with an exception, and for two names that are not known to be rivals. */
  limit: 0.65,
  unknownChoice: 0.8,
  /** Multipliers for each side that is not in a lead, or is long. */
  deepDirective: 0.85,
  deepFact: 0.55,
  long: 0.75,
  inNotes: { minTerms: 4, least: 0.7 },
};

export const REPEATED = {
  least: 0.4,
  /** The same for two that share no more than two terms. */
  withFewTerms: 0.48,
  /** Every copy is at least so like the most typical one, so that a chain of near misses is not one lesson. */
  withTypical: 0.3,
  /** The least likeness of two sentences that are not short, if no third project has the lesson. */
  inTwoProjects: 0.6,
  /** So many lessons are taken from one chain. */
  perChain: 50,
  /** Two sentences of more than `shortTerms` must share so many terms that are not names. */
  plainTerms: 2,
  shortTerms: 6,
  /** Multipliers for each side that is not in a lead, or is long. */
  deepDirective: 0.75,
  deepFact: 0,
  long: 0.9,
};

/** A sentence that more notes than this have is a template's. */
export const MAX_SHARERS = 2;

/** The least likeness of two memories' leads, of all their terms, and of the two added up. */
export const TWIN = { leastLead: 0.45, leastWhole: 0.3, least: 1 };
