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
