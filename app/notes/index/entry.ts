import type { Description } from '../dialects/rules.ts';
import type { ParsedPassage, Pointer } from '../parse/parsed.ts';

export interface NoteFacts extends Description {
  readonly kind: 'note';
  readonly tags: readonly string[];
  /** Each only once. */
  readonly pointers: readonly Pointer[];
}

/** Holds none of the note's words: its keys are digests, so that links to it can still be told. */
export interface ExcludedFacts {
  readonly kind: 'excluded';
  readonly reason: string;
  readonly keys: readonly string[];
  /** Stands for the exclusions that were in force. When they change, the note is read again. */
  readonly under: string;
}

export interface IgnoredFacts {
  readonly kind: 'ignored';
  readonly reason: string;
}

/** What the index knows of a file: enough to draw the graph without its text. */
export interface Entry {
  readonly path: string;
  /** The file's size and times when it was read, or '' if it has to be read again regardless. */
  readonly stamp: string;
  /** Stands for the parser and the rules that it was parsed by. */
  readonly parser: string;
  readonly hash: string;
  readonly sketch: string;
  /** When this text, or one that grew into it, was first seen at this path. */
  readonly arrivedMs: number;
  readonly writtenMs: number;
  readonly facts: NoteFacts | ExcludedFacts | IgnoredFacts;
}

/** When a passage's words appeared. For words that the first read found, that is only their file's time. */
export type Age = readonly [wordsHash: number, writtenMs: number, wasThereAtFirst: boolean];

/** An entry's text. An excluded note keeps its ages, one for each passage, and no passages. */
export interface Contents {
  readonly passages: readonly ParsedPassage[];
  readonly ages: readonly Age[];
}
