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
