import { hashOf } from './hashing.ts';
import { Numbering } from './numbering.ts';

/** Entries that are known by a key, and have a version that changes when they do. */
export interface Versioned {
  readonly keys: Float64Array;
  readonly versions: Float64Array;
}

/** How today's entries stand to those of an older table. */
export interface Lineage {
  /** By entry: its old place if it is unchanged, or else -1. */
  readonly origins: Int32Array;
  /** By old entry: the place of today's with its key, or -1. */
  readonly places: Int32Array;
}

/** For entries that are known by their paths. */
export function versionedByPath<Entry extends { readonly path: string }>(
  entries: readonly Entry[],
  versionOf: (entry: Entry, place: number) => number,
): Versioned {
  const [keys, versions] = [new Float64Array(entries.length), new Float64Array(entries.length)];
  entries.forEach((entry, place) => {
    keys[place] = hashOf(entry.path);
    versions[place] = versionOf(entry, place);
  });
  return { keys, versions };
}

export function lineageOf({ keys, versions }: Versioned, before?: Versioned): Lineage {
  const known = new Numbering(before?.keys);
  const origins = new Int32Array(keys.length).fill(-1);
  const places = new Int32Array(known.size).fill(-1);
  for (let entry = 0; entry < keys.length; entry++) {
    const old = known.find(keys[entry] ?? 0);
    if (old < 0) continue;
    places[old] = entry;
    if (before?.versions[old] === versions[entry]) origins[entry] = old;
  }
  return { origins, places };
}

export function isUnchanged({ origins, places }: Lineage): boolean {
  return origins.length === places.length && origins.every((origin, entry) => origin === entry);
}

/** The old entries that are changed or gone, in order. */
export function outdatedAmong({ origins, places }: Lineage): number[] {
  const outdated = [];
  for (let old = 0; old < places.length; old++) if (origins[places[old] ?? -1] !== old) outdated.push(old);
  return outdated;
}

/** The entries that have no origin, in order. */
export function freshAmong(origins: Int32Array): number[] {
  const fresh = [];
  for (let at = origins.indexOf(-1); at >= 0; at = origins.indexOf(-1, at + 1)) fresh.push(at);
  return fresh;
}

/**
 * The rows that an entry has lost or gained. `oldRowsOf` takes an entry's old place, and `freshRowsOf` its place among
 * the fresh ones.
 */
export function changedRows(
  lineage: Lineage,
  oldRowsOf: (old: number) => readonly Int32Array[],
  freshRowsOf: (place: number) => readonly Int32Array[],
): Int32Array[] {
  const changed = new Map<string, Int32Array>();
  /** A row that its entry has both before and after cancels out. */
  function toggle(entry: number | string, rows: readonly Int32Array[]): void {
    const own = new Map(rows.map((row) => [`${entry} ${row.join()}`, row]));
    for (const [key, row] of own) if (!changed.delete(key)) changed.set(key, row);
  }
  for (const old of outdatedAmong(lineage)) {
    const entry = lineage.places[old] ?? -1;
    toggle(entry < 0 ? `gone ${old}` : entry, oldRowsOf(old));
  }
  freshAmong(lineage.origins).forEach((entry, place) => toggle(entry, freshRowsOf(place)));
  return [...changed.values()];
}
