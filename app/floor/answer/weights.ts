// The tuned numbers of the search. They are apart from the floor's, since no waiting pair depends on them.
// docs/answers.md says how they were measured.

/** A note's relevance is its TF-IDF cosine with the query, plus the other voices times their weights. */
export const RELEVANCE = {
  /** With this many content words, a note's cosine counts half: a stub is close to anything that names it. */
  stubWords: 2,
  /** Of the cosine with the note's best passage, which a long note would otherwise drown. */
  passage: 1,
  /** The top k passages that speak for their notes. */
  passages: 300,
  /** Of the cosine with its title. */
  title: 0.3,
  /** The top k notes pass this share of their relevance on along their links, and the weaker ones less. */
  hopNotes: 40,
  hop: 0.3,
  /** People link to what they already link: relevance rises with this power of a note's links, up to `maxLinks`. */
  linksPower: 0.1,
  maxLinks: 40,
};

/** What the sentence model adds, by the cosine of two sentences. */
export const MEANING = {
  /** Each sentence of a query makes its top k notes more relevant, by this weight of their cosine above `near`. */
  notes: 20,
  near: 0.35,
  relevance: 1.6,
  /** The sum over a query's sentences is divided by this power of their number: a long text has words enough. */
  sentencesPower: 1.3,
  /** Shared words count nothing at `unrelated`, where they have other senses, and fully from `alike`. */
  unrelated: 0.15,
  alike: 0.4,
  /** What the cosine above `alike` adds to the strength of a match. */
  strength: 1,
};

/** How well one passage meets another. */
export const MATCH = {
  /** The top k passages of a note by words, and as many by meaning, are compared with the query in full. */
  compared: 3,
  /** Every passage counts as longer by this many of the rarest words, so that a stray line is no perfect match. */
  paddingWords: 4,
  /** What two passages share counts less with this power of the words in each. */
  lengthPower: 0.3,
  /** The weight of a word that only one note holds. The others have the floor's weights. */
  loneWord: 0.8,
  /** A further multiplier for an everyday word such as "help", which two passages share by chance. */
  everyday: 0.8,
  /** Multiplier for the heaviest shared word, since one word in common is mostly chance. */
  heaviestWord: 0.5,
  /** Power of clarity in choosing what to quote. */
  clarityPower: 0.5,
  /** A passage with fewer words is chosen less gladly. */
  fullWords: 14,
  /** A passage that has this share of another's words, and the other of its own, is a copy of it. */
  copyShare: 0.7,
};

/** What is asked of an answer before it may take a place in a morning. */
export const BAR = {
  /** The top k notes whose passages are weighed. */
  notes: 15,
  /** A shorter passage is a heading in all but name, or a line of a list. */
  minWords: 7,
};

export const WRITING = {
  /** An answer with less merit is never shown. */
  minMerit: 0.21,
  /** A note that scores less is about something else, whatever words one of its passages has. */
  minScore: 0.2,
  /** A new passage with fewer content words is a jotting, and holds no thought to answer. */
  minWords: 5,
  /** Nobody writes in more than `maxNotes` notes within `burstSeconds`: that is a sync, a checkout or an import. */
  maxNotes: 10,
  burstSeconds: 120,
  /** More text than this, in one save of one note, was pasted. */
  maxPastedBytes: 30_000,
  /** The latest k passages are answered. */
  passages: 200,
  /** An answer counts up to this much more, the closer its note is to `oldDays` without a change. */
  ageBonus: 0.4,
  oldDays: 180,
};

export const QUESTION = {
  passages: 3,
  /** Lower than for writing, since a question is short. One that is met by meaning may have no telling word at all. */
  minMerit: { byWords: 0.2, byMeaning: 0.16 },
  /** A note that scores this much is about the question, and any passage of it that shares a word will do. */
  sureScore: 0.5,
  /** A further passage needs this share of the best one's merit. */
  minShare: 0.5,
  /** Two notes with this cosine are the same corner of a folder, and so are two that are linked. */
  sameCornerCosine: 0.3,
  /** Multiplier for a passage from a corner that has answered already. */
  sameCorner: 0.6,
};
