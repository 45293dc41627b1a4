/** A small model that turns a sentence into a vector. Nothing is loaded before its first `embed`. */
export interface SentenceModel {
  /** Changes whenever its vectors would, so that stored ones are made again. */
  readonly id: string;
  /** Whether a text is in a language that it knows. Other text gives vectors that are alike for no reason. */
  readonly canRead: (text: string) => boolean;
  /** A vector of length 1 for each text. It does not depend on the other texts of the call. */
  readonly embed: (texts: readonly string[], signal: AbortSignal) => Promise<Float32Array[]>;
  /** Frees its memory. A later `embed` loads it again. */
  readonly close: () => Promise<void>;
}

/** A sentence as the model read it. */
export interface Sentence {
  /** The index of its passage among those of its note. `start` and `end` bound it in that passage's text. */
  readonly passage: number;
  readonly start: number;
  readonly end: number;
  /** Quantised, so only its direction counts. */
  readonly vector: Int8Array;
  /** How much more it is like an idea than like filler. */
  readonly substance: number;
}

/** What the model has read of one folder, fetched a note at a time. Notes are indexes into `Graph.notes`. */
export interface Embeddings {
  /** Only the vectors of one model can be compared. */
  readonly model: string;
  /** Changes whenever more has been read. */
  readonly version: string;
  /** How many sentences there are. */
  readonly size: number;
  /** In the order of the note. Only those of passages that the note has today. */
  readonly sentencesOf: (note: number) => readonly Sentence[];
  /** Visits each note with its sentences' sketches, one after another. Those of a changed note may be out of date. */
  readonly forSketches: (visit: (note: number, sketches: Int32Array) => void) => void;
}
