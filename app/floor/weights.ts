// Every tuned number of the ranking, by stage. Changing one has the waiting pairs scored again; see
// docs/quality.md for how to measure the change. "Content words" are those left without stop words and numbers.

// ---- Used in several stages ----

/** Rarity is IDF scaled to 0..1 (see `rarity`). A higher power favours rare things more. */
export const RARITY = {
  /** Added to the folder's size, since a handful of notes says little about what is common. */
  paddingNotes: 50,
  /** Power in a word's weight. Low, since several fairly rare words say more than one very rare one. */
  wordPower: 0.7,
  /** Power in a link target's conductance. */
  targetPower: 1,
  /** Power of a bridge's rarest feature, which multiplies the whole bridge. */
  bridgePower: 0.5,
};

// ---- Index: what is known of each note, passage and word ----

export const TEXT = {
  /** How many notes, and passages of each, are read to detect the folder's language. */
  languageSampleNotes: 60,
  languageSamplePassages: 50,
  /** A passage needs this many content words to count as copied. Shorter ones are equal by chance. */
  minCopyWords: 2,
  /** A passage found in this many notes comes from a template. */
  templateCopies: 4,
  /** Two content words at most this far apart form a phrase, as in "theory of mind". */
  phraseReach: 2,
};

/** Clarity, from 0 to 1, is how well a passage reads as a quote. */
export const CLARITY = {
  /** Of a heading, a property, a bare link or other boilerplate. */
  bare: 0.03,
  /** Content words needed for full clarity. */
  sentenceWords: 4,
  /** The share of words inside paths and options at which clarity starts to fall, and at which it is lowest. */
  proseCodeShare: 0.08,
  commandCodeShare: 0.25,
  /** Multiplier for a line with no full stop, often a title or a list item. */
  unfinished: 0.6,
  /** Multiplier for a line that ends in a colon, and so only introduces the point. */
  leadIn: 0.4,
  /** Multiplier for a line that is mostly one web link (`citationShare`), and so someone else's title. */
  citation: 0.18,
  citationShare: 0.8,
  /** Below this a passage states nothing, and is no side of a pair. */
  minStatement: 0.2,
};

/** By the role of a note or link target: how much activation it passes on, and its eligibility for a pair. */
export const ROLES = {
  plain: { passes: 1, eligibility: 1 },
  label: { passes: 0.2, eligibility: 0.7 },
  dated: { passes: 0.3, eligibility: 0.2 },
  list: { passes: 0.3, eligibility: 0.1 },
  index: { passes: 0, eligibility: 0 },
};

export const GRAPH = {
  /** A list has at least this many links, and fewer than `listWordsPerLink` other words for each. */
  listLinks: 6,
  listWordsPerLink: 2,
  /** A label, such as [[todo]], is used by this many notes, and by this share of them outside a sentence. */
  labelUsers: 5,
  labelAsideShare: 0.8,
  /** The quantile that hubs and catch-alls are measured against. */
  busyQuantile: 0.9,
  /** A hub has this many times the links of a busy note, and at least `minHubLinks`. It is less eligible. */
  hubTimes: 5,
  minHubLinks: 10,
  /** The same by words, for a catch-all such as a changelog, which shares something with every note. */
  catchAllTimes: 5,
  minCatchAllWords: 800,
  /** A note with fewer content words is nearly empty and less eligible, unless most of its folder is as short. */
  fullNoteWords: 10,
  /** A shelf is a subfolder at least this deep, with at most this share of the notes. */
  shelfDepth: 2,
  maxShelfShare: 0.25,
  /** Conductance falls with this power of a target's degree: ten notes that share it are less close than two. */
  degreePower: 0.15,
};

/** What a shared feature adds to a bridge. A topical word that only two notes hold adds 1. */
export const FEATURES = {
  /** By kind of link target. A link or a source makes a bridge by itself. */
  byTarget: { note: 2.4, source: 2, unwritten: 1.5, tag: 0.3 },
  /** A target's weight falls with this power of the notes that use it: eight make it half of what two do. */
  usersPower: 0.5,
  /** How far a name of several words is as common as its rarest word. A one-word name is wholly. */
  nameWordShare: 0.35,
  /** How far a web page is as common as its site. The front page is wholly. */
  siteShare: 0.25,
  /** What a rare phrase adds to its two words. Each doubling of the notes that use it takes as much away. */
  phrase: 0.2,
  /** Multiplier for a word, phrase or name made of everyday words, such as "help people". */
  everyday: 0.7,
  /** A topical word recurs within the notes that use it, `topicalTimes` as often as the average word does. */
  topicalityPower: 0.2,
  topicalTimes: 2,
  /** Additive smoothing of that rate, for words that few notes hold. */
  topicalSmoothing: 0.5,
  /** A feature in more than this share of the notes counts nothing, unless that is at most `fewNotes`. */
  maxShare: 0.5,
  fewNotes: 3,
  /** A feature or note with more passages or neighbours than this passes on no activation. */
  maxFanOut: 150,
};

/** Tells what a passage is about from what it only mentions. */
export const FOCUS = {
  /** Multiplier for a word that a passage says twice. */
  repeated: 1.6,
  /** A word counts more with this power of the passages of its note that hold it, up to `maxRecurrences`. */
  recurrencePower: 0.12,
  maxRecurrences: 8,
  /** In a note with more passages than this, a word must recur more often to count the same. */
  longNotePassages: 100,
  /** Focus falls with this power of the total weight of a passage's words: more else is being said. */
  lengthPower: 0.25,
  /** In that total, the weight of a word that no other note holds. */
  unsharedWord: 0.8,
  /** Focus rises with this power of clarity. Low, since a short line is a poor quote but hardly a poorer bridge. */
  clarityPower: 0.25,
};

export const NAMES = {
  /** A longer title is not looked for in other notes. */
  maxWords: 10,
  /** A name that more notes share, such as "README", names none of them. */
  maxNamesakes: 3,
};

/** A note's nearest neighbours by TF-IDF cosine. */
export const NEAREST = {
  /** Below this cosine, two notes share only what every note has. */
  minCosine: 0.02,
  /** Terms in more notes are left out of the search. They hardly move a cosine, and are slow in a large folder. */
  maxNotesPerTerm: 400,
};

// ---- Candidates: which pairs are scored at all ----

export const WALK = {
  /** Starts drawn for each episode. */
  starts: 300,
  /** The top k notes that each way of spreading activation adds to a start's candidates. */
  byLinks: 8,
  byPassages: 14,
  byNames: 4,
  byCosine: 5,
  /** A feature joins passages only if at most this many hold it. */
  maxPassageFanOut: 60,
  /** The top k passages that each passage of the start activates. */
  passagesActivated: 3,
  /** Less activation than this is one stray word. */
  minPassageActivation: 0.25,
  /** A third hop starts from the top k notes of the second, with this share of their activation. */
  thirdHopNotes: 5,
  thirdHopShare: 0.2,
};

/** The search for echoes, which compares a few sentences of the starts with all others by their sketches. */
export const ECHOES = {
  /** An episode starts from as many sentences as this many comparisons allow, from `minStarts` to `maxStarts`. */
  comparisons: 10e6,
  minStarts: 16,
  maxStarts: 600,
  /** The top k notes for each of those sentences. */
  partners: 3,
  /** The top k pairs of sentences of two notes that are scored. */
  compared: 3,
};

/** Pairs with a note in each of two joined folders. */
export const ACROSS = {
  /** The top k notes of other folders that are added to a start's candidates. */
  partners: 3,
  /** Below this score, two projects merely use the same tool. */
  minScore: 0.5,
};

/** Twins are one note written twice. They are listed apart, and never scored. */
export const TWINS = {
  minCosine: 0.85,
  /** Enough for two notes with the same title. */
  minNamesakeCosine: 0.3,
  /** With fewer content words, two notes are alike because both are nearly empty. */
  minWords: 6,
};

// ---- Score: how good a pair is ----

/** The bridge is the two passages, one of each note, that share most. The card quotes it. */
export const BRIDGE = {
  /** A weaker bridge is a stray word or two, and makes a pair only as an echo. */
  specific: 0.35,
  /** A feature that runs through a note is looked for in only this many of its passages. */
  passagesPerFeature: 16,
  /** The top k partners of each passage that are compared with it in full. */
  compared: 3,
  /** Multiplier for the heaviest shared word, since one word in common is mostly chance. */
  heaviestWord: 0.5,
  /** Shared links count less with this power of the links in both passages: one among many is a list item. */
  listPower: 0.1,
  /** Two passages are copies, and no bridge, with this many shared phrases. */
  copyPhrases: 8,
  /** So are two that share this many features, if that is `copyShare` of the shorter's. */
  copyFeatures: 7,
  copyShare: 0.6,
};

/** By the cosine of two passages' closest sentences. */
export const MEANING = {
  /** A sentence with fewer words is not read. */
  minWords: 7,
  /** Below this they share a word and no meaning. Only a link or a source that both give can still join them. */
  unrelated: 0.35,
  /** From here they are an echo, though they have few words in common. */
  echo: 0.58,
  /** Above this they repeat each other, and make a duller card. From `copy`, one passage quotes the other. */
  best: 0.75,
  copy: 0.9,
  /** The cosine and the substance (see `substanceBy`) that a pair is taken to have until the model has read it. */
  usualCosine: 0.55,
  usualSubstance: -0.05,
};

/** The weights of the signals that two whole notes belong together. */
export const SIGNALS = {
  /** By kind of link target, where only these two notes share it. */
  byTarget: { neighbour: 1, source: 1, unwritten: 0.5, tag: 0.5 },
  /** Of the bridge's shared words. */
  wording: 0.5,
};

/** A logistic regression on graded cards: the score estimates the chance that a pair makes a good one. */
export const SCORE = {
  /** A pair that scores less is never shown. */
  min: 0.3,
  bias: 0.2,
  /** Of the log of the bridge's strength, which counts from `minBridge` up to `maxBridge`. */
  bridge: 1.5,
  minBridge: 0.2,
  maxBridge: 1.5,
  /** Of the closest sentences' cosine, and of their mean substance. */
  cosine: 5,
  substance: 6,
  /** Of the log of the shorter passage's length, as a share of `fullWords`. */
  length: 0.45,
  fullWords: 50,
  /** Of a passage without a whole sentence of prose, such as a short line or one full of figures. */
  noSentence: -1.1,
  /** Of the link targets that the notes share. */
  sharedTargets: 0.65,
  /** Of the notes' TF-IDF cosine, and of a rare word in both titles: notes on one subject are an obvious pair. */
  sameSubject: -2.5,
  sharedTitleWord: -0.7,
  /** From this TF-IDF cosine two notes are on one subject: a near pair, and never an echo. */
  oneSubjectCosine: 0.18,
  /** Two notes whose eligibilities multiply to less, as those of two dated notes do, are no pair. */
  minEligibility: 0.15,
  /** In a folder of up to this many notes a chain of links needs no bridge, since there is little else to find. */
  tinyFolderNotes: 20,
};

// ---- Explain: what a card shows ----

export const RECEIPTS = {
  maxQuoteChars: 300,
  /** In choosing what to quote of a long passage, its closest sentence weighs as much as this many rare words. */
  sentenceWeight: 1,
  /** The most signals that a card lists, and the least weight of each after the first. */
  maxEvidence: 5,
  minEvidence: 0.1,
};

// ---- Select: which pairs are kept, and which are shown ----

export const EPISODE = {
  resonances: 3,
  /** Multiplier for each recent card or waiting pair of one of a pair's notes, since not all could be shown. */
  perUse: 0.97,
};

export const MORNING = {
  /**
   * Each place asks this much more of a pair than the one before, up to `maxRise`. So a folder that is running dry
   * gives short mornings for months, rather than weak ones for weeks.
   */
  risePerPlace: 0.03,
  maxRise: 0.12,
  /** How often a note may be shown in 30 mornings. */
  maxShowings: 6,
  /** Multiplier for each such showing, so that no subject takes over a week. */
  perShowing: 0.97,
  /** A card repeats a subject if more than this share of its marked words were marked on recent cards. */
  sameSubjectShare: 2 / 3,
};

/** What verdicts teach. */
export const TASTE = {
  /** The most of a morning that "obvious" can keep for far pairs. */
  maxFarShare: 0.85,
  /** The most that "unrelated" can add to a lane's least score. */
  maxThresholdRise: 0.2,
  /** Additive smoothing: this many verdicts move a value half as far as it can go. */
  smoothing: 6,
  /** Each later verdict multiplies a verdict's weight by this, so that taste can change. Half is gone after 140. */
  decay: 0.995,
};
