import type { Description } from '../dialects/rules.ts';
import { WRITTEN_BY_LULL } from '../files/not-memory.ts';
import type { ParsedPassage } from '../parse/parsed.ts';
import type { PackedPointers } from './packing.ts';
import type { Stamp } from './stamp.ts';

export interface NoteFacts extends Description {
  readonly kind: 'note';
  readonly tags: readonly string[];
  readonly pointers: PackedPointers;
}

/** Holds none of the note's words: its keys are digests, so that links to it can still be told. */
export interface ExcludedFacts {
  readonly kind: 'excluded';
  readonly reason: string;
  readonly keys: readonly string[];
  /** Only those that the user excludes. */
  readonly tags?: readonly string[];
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
  readonly stamp: Stamp;
  /** Stands for the parser and the rules that it was parsed by. */
  readonly parser: string;
  readonly hash: string;
  readonly sketch: string;
  /** When this text, or one that grew into it, was first seen at this path. */
  readonly arrivedMs: number;
  readonly writtenMs: number;
  readonly facts: NoteFacts | ExcludedFacts | IgnoredFacts;
}

/** An entry's text. An excluded note keeps its ages, one for each passage, and no passages. */
export interface Contents {
  readonly passages: readonly ParsedPassage[];
  readonly ages: readonly Age[];
}

/** Its text cannot be had, so it may hold an exclusion that Lull cannot see. */
export function isUnreadable({ facts }: Entry): boolean {
  return facts.kind === 'ignored' && facts.reason !== WRITTEN_BY_LULL;
}

/** When a passage's words appeared. For words that the first read found, that is only their file's time. */
export type Age = readonly [wordsHash: number, writtenMs: number, wasThereAtFirst: boolean];

/** Ages by the hash of their words. */
export type KnownAges = ReadonlyMap<number, Age>;

export function knownAges(ages: Iterable<Age>): KnownAges {
  const known = new Map<number, Age>();
  for (const age of ages) known.set(age[0], age);
  return known;
}

/** Words that the note had before, or that have just left another note, keep their age. The rest are `fresh`. */
export function agesOf(
  wordsHashes: readonly number[],
  known: readonly KnownAges[],
  fresh: { readonly writtenMs: number; readonly wasThereAtFirst: boolean },
): Age[] {
  return wordsHashes.map(
    (hash) =>
      known.find((ages) => ages.has(hash))?.get(hash) ?? [hash, fresh.writtenMs, fresh.wasThereAtFirst],
  );
}
