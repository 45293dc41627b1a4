import { z } from 'zod';

export const laneSchema = z.enum(['near', 'far']);
export type Lane = z.infer<typeof laneSchema>;

/** Through links and shared words, by the sentence model, or from something that the user has just written. */
export const foundBySchema = z.enum(['walk', 'echo', 'writing']);
export type FoundBy = z.infer<typeof foundBySchema>;

/** A `mention` is found only on cards from before the tidy list. */
const evidenceKindSchema = z.enum(['neighbour', 'tag', 'unwritten', 'source', 'mention', 'words', 'meaning']);
export type EvidenceKind = z.infer<typeof evidenceKindSchema>;

const evidenceSchema = z.object({
  kind: evidenceKindSchema,
  /** The shared thing: a note's title, a tag, a source, a name or a phrase. Empty for `meaning`. */
  label: z.string(),
  weight: z.number(),
});
export type Evidence = z.infer<typeof evidenceSchema>;

export const quoteSchema = z.object({
  /** An unbroken stretch of one passage. */
  text: z.string(),
  line: z.number(),
  /** Start and end of each stretch of `text` that the two notes share; sorted, never overlapping. */
  marks: z.array(z.tuple([z.number(), z.number()])),
  /** It starts, or ends, in the middle of a sentence that was too long to quote. */
  cutBefore: z.boolean().optional(),
  cutAfter: z.boolean().optional(),
  /** The passage is no longer in its note, or is about an excluded one. `text` is then empty. */
  gone: z.boolean().optional(),
});
export type Quote = z.infer<typeof quoteSchema>;

/** What to show before and after a quote's text. */
export function ellipsesOf({ cutBefore, cutAfter }: Pick<Quote, 'cutBefore' | 'cutAfter'>): [string, string] {
  return [cutBefore ? '…' : '', cutAfter ? '…' : ''];
}

export const PASSAGE_GONE = 'This passage is gone from the note, or left out.';

export const reasonsSchema = z.object({
  /** One plain sentence on why the two met. */
  why: z.string(),
  /** Strongest first. */
  evidence: z.array(evidenceSchema),
});
export type Reasons = z.infer<typeof reasonsSchema>;

/** Holds no note paths, so that it stays true when notes move. */
export const receiptsSchema = reasonsSchema.extend({
  fromQuote: quoteSchema,
  toQuote: quoteSchema,
  /** The sentence round each link of the path. Hop `i` is written in `path[i]` if `forward`, else in `path[i + 1]`. */
  hops: z.array(quoteSchema.extend({ forward: z.boolean() })),
});
export type Receipts = z.infer<typeof receiptsSchema>;

/** The two passages that a card shows. */
export const quotesSchema = z.tuple([quoteSchema, quoteSchema]);
export type Quotes = z.infer<typeof quotesSchema>;

/** What a morning needs to know of a pair, beside its score, to be a good one. */
export const traitsSchema = z.object({
  lane: laneSchema,
  foundBy: foundBySchema,
  /** The kind of its strongest evidence. */
  evidenceKind: evidenceKindSchema,
});
export type Traits = z.infer<typeof traitsSchema>;

/** Two note paths in one folder. */
export interface Pair {
  readonly from: string;
  readonly to: string;
}

/** A pair as the floor finds it. */
export interface Resonance extends Pair {
  /** From 0 to 1, before taste, and comparable between folders. */
  readonly score: number;
  /** The shortest chain of links from `from` to `to`, or empty where there is none. */
  readonly path: readonly string[];
  /** Other notes that the receipts name. Excluding one hides the resonance. */
  readonly named: readonly string[];
  readonly traits: Traits;
  readonly receipts: Receipts;
}
