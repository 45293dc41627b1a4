import { RARITY } from '../weights.ts';

/** IDF scaled to 0..1: 1 for what only two notes hold, and 0 for what all of them do. */
export function rarity(noteCount: number, notes: number): number {
  if (noteCount <= 2) return 1;
  const idf =
    Math.log((notes + RARITY.paddingNotes) / noteCount) / Math.log((notes + RARITY.paddingNotes) / 2);
  return Math.max(0, idf * (1 - (noteCount - 2) / (notes - 1)));
}

/** 0 where `value` is at `none` or beyond, 1 where it is at `full` or beyond, and evenly between. */
export function ramp(value: number, none: number, full: number): number {
  return Math.min(1, Math.max(0, (value - none) / (full - none)));
}

export function quantile(values: Int32Array, share: number): number {
  return values.toSorted()[Math.floor((values.length - 1) * share)] ?? 0;
}

/** Geometric interpolation from `count` up toward `wider`. It never lowers the count. */
export function toward(count: number, wider: number, share: number): number {
  return count * Math.max(1, wider / count) ** share;
}
