import type { Pair, Traits } from '../contract/resonance.ts';
import type { Floor } from './prepare.ts';
import { rowOf, sortedSet } from './rows.ts';

/** The notes that activation reaches from a note in one step, sorted: its links, and the pairs that were promoted. */
export type Ties = (note: number) => Int32Array;

export function tiesOf(floor: Floor, promoted: readonly Pair[]): Ties {
  const widened = new Map<number, Int32Array>();
  const ties: Ties = (note) => widened.get(note) ?? rowOf(floor.neighbours, note);
  for (const [a, b] of promoted.map((pair) => notesOf(floor, pair)).filter((notes) => notes !== null)) {
    widened.set(a, sortedSet([...ties(a), b]));
    widened.set(b, sortedSet([...ties(b), a]));
  }
  return ties;
}

/** A pair as indexes; null where one of its notes is gone. */
export function notesOf({ indexes }: Floor, { from, to }: Pair): [number, number] | null {
  const [a, b] = [indexes.get(from), indexes.get(to)];
  return a === undefined || b === undefined || a === b ? null : [a, b];
}

/** The same number for a pair, whichever note comes first. */
export function pairKey({ indexes }: Floor, a: number, b: number): number {
  return Math.min(a, b) * indexes.size + Math.max(a, b);
}

export function pathOf({ notes }: Floor, note: number): string {
  return notes[note]?.path ?? '';
}

export function writtenRange(
  { notes }: Floor,
  pair: readonly number[],
): Pick<Traits, 'olderWrittenMs' | 'newerWrittenMs'> {
  const times = pair.map((note) => notes[note]?.writtenMs ?? 0);
  return { olderWrittenMs: Math.min(...times), newerWrittenMs: Math.max(...times) };
}
