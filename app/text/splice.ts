import { Numbering } from './numbering.ts';
import type { Rows } from './sparse-rows.ts';

type Column = Uint8Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** Entries that follow each other in the old table, or in the fresh one. */
interface Run {
  readonly isFresh: boolean;
  readonly start: number;
  end: number;
}

/**
 * Makes a table from the entries that an old one keeps and those of a fresh one, a column at a time. An old column is
 * used up, so that a large one is never in memory twice for long. Where there is none, all entries are fresh.
 */
export interface Splice {
  readonly column: <Values extends Column>(old: Values | undefined, fresh: Values) => Values;
  readonly rows: (old: Rows | undefined, fresh: Rows) => Rows;
  /** For a table with several entries to each of this one's, which begin at these `starts`: the passages of notes. */
  readonly within: (
    old: Int32Array | undefined,
    fresh: Int32Array,
  ) => Splice & { readonly starts: Int32Array };
}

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

/** `origins` gives each entry's place in the old table, or -1 for the next of the fresh one. */
export function spliceOf(origins: Int32Array): Splice {
  const runs: Run[] = [];
  let freshCount = 0;
  for (let entry = 0; entry < origins.length; entry++) {
    const origin = origins[entry] ?? -1;
    const isFresh = origin < 0;
    const start = isFresh ? freshCount++ : origin;
    const last = runs.at(-1);
    if (last?.isFresh === isFresh && last.end === start) last.end++;
    else runs.push({ isFresh, start, end: start + 1 });
  }
  return spliceAlong(runs);
}

/** The entries that have no origin, in order. */
export function freshAmong(origins: Int32Array): number[] {
  const fresh = [];
  for (let at = origins.indexOf(-1); at >= 0; at = origins.indexOf(-1, at + 1)) fresh.push(at);
  return fresh;
}

/** Frees an array's memory now. The collector would leave it for a good while. */
export function release({ buffer }: Column): void {
  if (buffer instanceof ArrayBuffer) buffer.transfer(0);
}

function spliceAlong(runs: readonly Run[]): Splice {
  const size = runs.reduce((sum, { start, end }) => sum + end - start, 0);

  function column<Values extends Column>(old: Values | undefined, fresh: Values): Values {
    if (!old) return fresh;
    const joined = new (fresh.constructor as new (length: number) => Values)(size);
    let at = 0;
    for (const { isFresh, start, end } of runs) {
      joined.set((isFresh ? fresh : old).subarray(start, end), at);
      at += end - start;
    }
    release(old);
    return joined;
  }

  function within(old: Int32Array | undefined, fresh: Int32Array): ReturnType<Splice['within']> {
    const starts = new Int32Array(size + 1);
    let at = 0;
    const inner = runs.map(({ isFresh, start, end }): Run => {
      const source = isFresh || !old ? fresh : old;
      const shift = (starts[at] ?? 0) - (source[start] ?? 0);
      for (let entry = start + 1; entry <= end; entry++) starts[++at] = (source[entry] ?? 0) + shift;
      return { isFresh, start: source[start] ?? 0, end: source[end] ?? 0 };
    });
    return { ...spliceAlong(inner), starts };
  }

  return {
    column,
    within,
    rows(old, fresh) {
      const { starts, column } = within(old?.starts, fresh.starts);
      return { starts, items: column(old?.items, fresh.items) };
    },
  };
}
