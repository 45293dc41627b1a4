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

/** Writes rows one after another. */
export class RowWriter {
  #starts = [0];
  #items = new Int32Array(1024);
  #length = 0;

  /** Adds an item to the open row. */
  push(item: number): void {
    if (this.#length === this.#items.length) this.#resize(Math.ceil(this.#length * 1.5));
    this.#items[this.#length++] = item;
  }

  /** Ends the open row, after adding these items. */
  add(items: ArrayLike<number> = []): void {
    for (let at = 0; at < items.length; at++) this.push(items[at] ?? 0);
    this.#starts.push(this.#length);
  }

  /** Ends the open row sorted, with each of its items once. */
  addAsSet(): void {
    this.#length = sortDistinct(this.#items, this.#starts.at(-1) ?? 0, this.#length);
    this.add();
  }

  finish(): Rows {
    this.#resize(this.#length);
    return { starts: new Int32Array(this.#starts), items: this.#items };
  }

  #resize(length: number): void {
    this.#items = new Int32Array(this.#items.buffer.transfer(length * Int32Array.BYTES_PER_ELEMENT));
  }
}

export function buildRows(count: number, rowAt: (row: number) => ArrayLike<number>): Rows {
  const writer = new RowWriter();
  for (let row = 0; row < count; row++) writer.add(rowAt(row));
  return writer.finish();
}

/** For each item below `width`, how often it occurs. */
export function countItems({ items }: Rows, width: number): Int32Array {
  const counts = new Int32Array(width);
  for (let at = 0; at < items.length; at++) {
    const item = items[at] ?? 0;
    counts[item] = (counts[item] ?? 0) + 1;
  }
  return counts;
}

/** For each item below `width`, how many rows hold it. */
export function countHolders({ starts, items }: Rows, width: number): Int32Array {
  const counts = new Int32Array(width);
  const lastHolders = new Int32Array(width);
  for (let row = 1, at = 0; row < starts.length; row++) {
    for (const end = starts[row] ?? 0; at < end; at++) {
      const item = items[at] ?? 0;
      if (lastHolders[item] === row) continue;
      lastHolders[item] = row;
      counts[item] = (counts[item] ?? 0) + 1;
    }
  }
  return counts;
}

/** The same items in fewer rows: the passages' as their notes'. `groups` gives the first row of each. */
export function groupRows({ starts, items }: Rows, groups: Int32Array): Rows {
  return { starts: groups.map((row) => starts[row] ?? 0), items };
}

interface Inversion {
  /** By item: 1 for those that are wanted. A few cost little more than a look at each item. */
  readonly only?: Uint8Array;
  /** An item in more rows than this gets none. */
  readonly maxRows?: number;
  /** One for each of `rows.items`, which go with them. */
  readonly weights?: Float32Array;
}

export interface WeightedRows extends Rows {
  /** One for each of `items`, if any were given. */
  readonly weights: Float32Array;
}

/** The transpose, or inverted index: for each item below `width`, the rows that hold it, in order. */
export function invert(
  rows: Rows,
  width: number,
  { only, maxRows = Infinity, weights: given }: Inversion = {},
): WeightedRows {
  if (only) {
    const places = placesOf(rows, only);
    const weights =
      given && new Float32Array(places.items.length).map((_, at) => given[places.items[at] ?? 0] ?? 0);
    renumber(places, rows.items);
    return invert(places, width, { maxRows, weights });
  }
  // First each item's count, and then the place for its next row, or -1.
  const next = countItems(rows, width);
  const starts = new Int32Array(width + 1);
  for (let item = 0, size = 0; item < width; item++) {
    const count = next[item] ?? 0;
    const isKept = count <= maxRows;
    next[item] = isKept ? size : -1;
    starts[item + 1] = isKept ? (size += count) : size;
  }
  const items = new Int32Array(starts[width] ?? 0);
  const weights = new Float32Array(given ? items.length : 0);
  for (let row = 0, from = 0; row < rowCount(rows); row++) {
    for (const end = rowStart(rows, row + 1); from < end; from++) {
      const item = rows.items[from] ?? 0;
      const to = next[item] ?? -1;
      if (to < 0) continue;
      next[item] = to + 1;
      items[to] = row;
      if (given) weights[to] = given[from] ?? 0;
    }
  }
  return { starts, items, weights };
}

/** By row: the places in `items` of those that are wanted. */
function placesOf({ starts, items }: Rows, isWanted: Uint8Array): Rows {
  const writer = new RowWriter();
  for (let at = 0; at < items.length; at++) if (isWanted[items[at] ?? 0]) writer.push(at);
  const places = writer.finish().items;
  const kept = new Int32Array(starts.length);
  for (let row = 0, count = 0; row < starts.length; row++) {
    while (count < places.length && (places[count] ?? 0) < (starts[row] ?? 0)) count++;
    kept[row] = count;
  }
  return { starts: kept, items: places };
}

/** By item: 1 for those in these rows whose `counts` are at most `most`. */
export function flagRareItems(
  rows: Rows,
  which: readonly number[],
  counts: Int32Array,
  most: number,
): Uint8Array {
  const flags = new Uint8Array(counts.length);
  for (const row of which) forItems(rows, row, (item) => (flags[item] = Number((counts[item] ?? 0) <= most)));
  return flags;
}

/** Replaces each item, in place, by what `renumbered` holds for it. */
export function renumber({ items }: Rows, renumbered: Int32Array): void {
  for (let at = 0; at < items.length; at++) items[at] = renumbered[items[at] ?? 0] ?? -1;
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
  const sorted = new Int32Array(items);
  return sorted.subarray(0, sortDistinct(sorted, 0, sorted.length));
}

/** Up to this many items, sorting by insertion costs less than a call to `sort`. */
const FEW_ITEMS = 24;

/** Sorts a stretch in place and drops its repeats. Gives its new end. */
function sortDistinct(items: Int32Array, start: number, end: number): number {
  if (end - start > FEW_ITEMS) items.subarray(start, end).sort();
  let kept = start;
  for (let at = start; at < end; at++) {
    const item = items[at] ?? 0;
    let place = kept;
    while (place > start && (items[place - 1] ?? 0) > item) place--;
    if (place > start && items[place - 1] === item) continue;
    for (let moved = kept++; moved > place; moved--) items[moved] = items[moved - 1] ?? 0;
    items[place] = item;
  }
  return kept;
}
