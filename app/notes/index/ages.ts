import { crc32 } from 'node:zlib';
import type { ParsedPassage } from '../parse/parsed.ts';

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
  passages: readonly ParsedPassage[],
  known: readonly KnownAges[],
  fresh: { readonly writtenMs: number; readonly wasThereAtFirst: boolean },
): Age[] {
  return passages.map(({ text }) => {
    const hash = crc32(text);
    return known.find((ages) => ages.has(hash))?.get(hash) ?? [hash, fresh.writtenMs, fresh.wasThereAtFirst];
  });
}
