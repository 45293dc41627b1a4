import type { WeightedRows } from '../../text/sparse-rows.ts';
import { areApart, type Floor } from '../index/floor.ts';
import { nearestTo } from '../index/vectors.ts';
import { ACROSS } from '../weights.ts';

/** The notes of other folders that are closest by text. No link leads there, and a note's own folder is always closer. */
export function nearestAcross(floor: Floor, postings: WeightedRows, start: number): number[] {
  if (floor.notes[start]?.folder === undefined) return [];
  const isAllowed = (note: number): boolean =>
    areApart(floor, start, note) && (floor.eligibility[note] ?? 0) > 0;
  return nearestTo(floor, postings, start, ACROSS.partners, isAllowed).map(({ item }) => item);
}
