import { placeOf } from '../rows.ts';

/** The keys that more than one note holds. Sorted arrays, since a map of every phrase would not fit in memory. */
export interface Repeats {
  readonly size: number;
  /** A number below `size`, or -1 for a key that only one note holds. */
  readonly numberOf: (key: number) => number;
  readonly keyOf: (number: number) => number;
  readonly holdersOf: (key: number) => number;
}

/** `most` bounds the number of keys in all notes together. */
export function findRepeats(
  notes: number,
  most: number,
  keysOf: (note: number) => ReadonlySet<number>,
): Repeats {
  const all = new Float64Array(most);
  let length = 0;
  for (let note = 0; note < notes; note++) for (const key of keysOf(note)) all[length++] = key;
  const sorted = all.subarray(0, length).sort();
  const counts: number[] = [];
  for (let start = 0, end = 1; start < length; start = end++) {
    while (sorted[end] === sorted[start]) end++;
    if (end - start > 1) sorted[counts.push(end - start) - 1] = sorted[start] ?? 0;
  }
  // A transfer frees the rest at once, where a copy would leave it for the collector.
  const keys = new Float64Array(all.buffer.transfer(counts.length * Float64Array.BYTES_PER_ELEMENT));
  return lookUp(keys, Int32Array.from(counts));
}

function lookUp(keys: Float64Array, counts: Int32Array): Repeats {
  return {
    size: keys.length,
    numberOf: (key) => placeOf(keys, key),
    keyOf: (number) => keys[number] ?? 0,
    holdersOf: (key) => counts[placeOf(keys, key)] ?? 1,
  };
}
