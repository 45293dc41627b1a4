/**
 * Sparse rows in CSR form: many lists of integers in two flat arrays, so that a large folder costs four bytes a
 * word.
 */
export interface Rows {
  /** Row `i` runs from `starts[i]` to `starts[i + 1]`. */
  readonly starts: Int32Array;
  readonly items: Int32Array;
}

export function rowCount(rows: Rows): number {
  return rows.starts.length - 1;
}

export function rowStart(rows: Rows, row: number): number {
  return rows.starts[row] ?? 0;
}

export function rowSize(rows: Rows, row: number): number {
  return rowStart(rows, row + 1) - rowStart(rows, row);
}

/** A view of the rows from `row` up to `end`, as one list. */
export function rowOf(rows: Rows, row: number, end = row + 1): Int32Array {
  return rows.items.subarray(rowStart(rows, row), rowStart(rows, end));
}

/** Visits each item of a row with its place in `items`, by which arrays beside them are read. */
export function forItems(rows: Rows, row: number, visit: (item: number, place: number) => void): void {
  const end = rowStart(rows, row + 1);
  for (let place = rowStart(rows, row); place < end; place++) visit(rows.items[place] ?? 0, place);
}

interface RowWriter {
  readonly add: (row: ArrayLike<number>) => void;
  readonly finish: () => Rows;
}

export function rowWriter(): RowWriter {
  const starts = [0];
  let items = new Int32Array(1024);
  let length = 0;
  return {
    add(row) {
      if (length + row.length > items.length) {
        items = new Int32Array(items.buffer.transfer(Math.ceil((length + row.length) * 1.5) * 4));
      }
      items.set(row, length);
      starts.push((length += row.length));
    },
    finish: () => ({
      starts: Int32Array.from(starts),
      items: new Int32Array(items.buffer.transfer(length * 4)),
    }),
  };
}

export function buildRows(count: number, rowAt: (row: number) => ArrayLike<number>): Rows {
  const writer = rowWriter();
  for (let row = 0; row < count; row++) writer.add(rowAt(row));
  return writer.finish();
}

/** For each item below `width`, how often it occurs. */
export function countItems(rows: Rows, width: number): Int32Array {
  const counts = new Int32Array(width);
  for (const item of rows.items) increase(counts, item);
  return counts;
}

interface Inversion {
  /** An item in more rows than this gets none, which is most of the memory in a large folder. */
  readonly maxRows?: number;
  /** Told the old and the new place of each item that is kept. */
  readonly onMove?: (from: number, to: number) => void;
}

/** The transpose, or inverted index: for each item below `width`, the rows that hold it, in order. */
export function invert(rows: Rows, width: number, { maxRows = Infinity, onMove }: Inversion = {}): Rows {
  const next = countItems(rows, width);
  const starts = new Int32Array(width + 1);
  for (const [item, count] of next.entries())
    starts[item + 1] = (starts[item] ?? 0) + (count > maxRows ? 0 : count);
  next.set(starts.subarray(0, width));
  const items = new Int32Array(starts[width] ?? 0);
  for (let row = 0; row < rowCount(rows); row++) {
    for (let from = rowStart(rows, row); from < rowStart(rows, row + 1); from++) {
      const item = rows.items[from] ?? 0;
      if (starts[item] === starts[item + 1]) continue;
      const to = increase(next, item) - 1;
      items[to] = row;
      onMove?.(from, to);
    }
  }
  return { starts, items };
}

/** Adds to one place of an array, and returns what is there now. */
export function increase(array: Int32Array | Float32Array | Float64Array, at: number, amount = 1): number {
  return (array[at] = (array[at] ?? 0) + amount);
}

/** The first place in a sorted array whose value is not below `value`. */
export function lowerBound(sorted: Int32Array | Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The place of `value` in a sorted array, or -1. */
export function placeOf(sorted: Int32Array | Float64Array, value: number): number {
  const place = lowerBound(sorted, value);
  return sorted[place] === value ? place : -1;
}

/** Stepping through a list beats searching it, unless it is this much longer than what is looked for. */
const LOPSIDED_TIMES = 12;

/** Visits the intersection of two sorted arrays, at a cost that follows the shorter. */
export function forShared(
  a: Int32Array,
  b: Int32Array,
  visit: (item: number, placeInA: number, placeInB: number) => void,
): void {
  if (a.length > b.length) return forShared(b, a, (item, inB, inA) => visit(item, inA, inB));
  const isLopsided = b.length > LOPSIDED_TIMES * a.length;
  for (let inA = 0, inB = 0; inA < a.length && inB < b.length; inA++) {
    const item = a[inA] ?? 0;
    if (isLopsided) inB = lowerBound(b, item);
    else while (inB < b.length && (b[inB] ?? 0) < item) inB++;
    if (inB < b.length && b[inB] === item) visit(item, inA, inB);
  }
}

export function sortedSet(items: ArrayLike<number>): Int32Array {
  const sorted = new Int32Array(items).sort();
  let length = 0;
  for (const item of sorted) if (length === 0 || item !== sorted[length - 1]) sorted[length++] = item;
  return sorted.subarray(0, length);
}

/** The keys that more than one note holds. Sorted arrays, since a map of every phrase would not fit in memory. */
export interface Repeats {
  readonly size: number;
  /** A number below `size`, or -1 for a key that only one note holds. */
  readonly numberOf: (key: number) => number;
  readonly keyOf: (number: number) => number;
  readonly countOf: (key: number) => number;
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
    countOf: (key) => counts[placeOf(keys, key)] ?? 1,
  };
}
